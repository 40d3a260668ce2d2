"""A Hugging Face encoder with one linear layer on top."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModel

from emojikit.classify.data.examples import Floats
from emojikit.classify.models.batches import run_in_passes
from emojikit.classify.models.devices import Device
from emojikit.classify.models.pretrained import Wordpieces, load_weights, quietly
from emojikit.commands.classifier_options import Hardware


class EncoderNetwork(nn.Module):
    """`pooling` is "mean", over the tokens, or "first", as in BertForSequenceClassification."""

    def __init__(self, body: Any, label_count: int, pooling: str) -> None:
        super().__init__()
        self.body, self.pooling = body, pooling
        self.dropout = nn.Dropout(0.1)
        self.head = nn.Linear(body.config.hidden_size, label_count)
        nn.init.normal_(self.head.weight, std=0.02)
        nn.init.zeros_(self.head.bias)

    def embed(self, ids: Tensor, mask: Tensor) -> Tensor:
        output = self.body(input_ids=ids, attention_mask=mask)
        states: Tensor = output.last_hidden_state.float()
        if self.pooling == "mean":
            return (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
        pooled: Tensor | None = getattr(output, "pooler_output", None)
        return states[:, 0] if pooled is None else pooled.float()

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        vectors = self.dropout(self.embed(ids, mask))
        with torch.autocast(ids.device.type, enabled=False):  # bfloat16 has only three digits
            return torch.as_tensor(self.head(vectors))


@dataclass
class EncoderModel:
    network: EncoderNetwork
    wordpieces: Wordpieces
    choices: Mapping[str, Any]
    device: Device
    kind: str = "encoder"

    def scores(self, texts: Sequence[str]) -> Floats:
        return self._run(self._scoring_network, texts, self.network.head.out_features)

    def vectors(self, texts: Sequence[str]) -> Floats:
        return self._run(self._scoring_network.embed, texts, self.network.head.in_features)

    def save(self, folder: Path) -> None:
        with quietly():
            self.network.body.save_pretrained(folder)
            self.wordpieces.tokenizer.save_pretrained(folder)
        save_file(self.network.head.state_dict(), folder / "head.safetensors")

    @classmethod
    def load(cls, folder: Path, choices: Mapping[str, Any], hardware: Hardware) -> Self:
        head = load_file(folder / "head.safetensors")
        body = load_weights(AutoModel, folder)
        network = EncoderNetwork(body, len(head["bias"]), choices["pooling"])
        network.head.load_state_dict(head)
        return cls(network, Wordpieces(folder), choices, Device.choose(hardware))

    @cached_property
    def _scoring_network(self) -> EncoderNetwork:
        return self.device.for_scoring(self.network)

    def _run(self, forward: Any, texts: Sequence[str], width: int) -> Floats:
        sequences = self.wordpieces.encode(texts, self.choices["max_tokens"])
        return run_in_passes(forward, sequences, width, self.wordpieces.padding, self.device.name)
