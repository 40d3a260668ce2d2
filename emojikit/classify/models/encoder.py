"""A Hugging Face encoder with one linear layer on top: fine-tuned, or with the encoder frozen."""

import logging
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.data.examples import Examples
from emojikit.classify.models.batches import padded, run_in_passes
from emojikit.classify.models.devices import Device
from emojikit.classify.models.interface import Choices, TrainingData
from emojikit.classify.models.pretrained import (
    Wordpieces,
    load_for_training,
    load_pretrained,
    load_weights,
    quietly,
    supported_by,
)
from emojikit.classify.models.trainer import Schedule, Trainer, classification_loss
from emojikit.classify.settings import Hardware, ModelSettings
from emojikit.runtime.errors import EmojikitError

logger = logging.getLogger(__name__)

_USUAL_TOKENS = 250
_PLAIN = Schedule(epochs=3, learning_rate=2e-5, batch_size=16)
_FEWEST_STEPS = 150  # a few hundred posts need more epochs before anything is learnt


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


@dataclass(frozen=True)
class EncoderModel:
    network: EncoderNetwork
    wordpieces: Wordpieces
    choices: Choices
    device: Device
    known_vectors: dict[str, Floats] | None = None  # so that folds read each post only once

    def scores(self, texts: Sequence[str]) -> Floats:
        head = self.network.head
        weights, bias = (part.detach().cpu().numpy() for part in (head.weight, head.bias))
        return np.asarray(self.vectors(texts) @ weights.T + bias)

    def vectors(self, texts: Sequence[str]) -> Floats:
        known = {} if self.known_vectors is None else self.known_vectors
        unread = [text for text in dict.fromkeys(texts) if text not in known]
        sequences = self.wordpieces.encode(unread, self.choices["max_tokens"])
        network, width = self.network.to(self.device.name).eval(), self.network.head.in_features
        read = run_in_passes(network.embed, sequences, width, self.wordpieces.padding, self.device)
        known.update(zip(unread, read, strict=True))
        return np.array([known[text] for text in texts], np.float32).reshape(-1, width)

    def save(self, folder: Path) -> None:
        with quietly():
            self.network.body.save_pretrained(folder)
            self.wordpieces.tokenizer.save_pretrained(folder)
        save_file(self.network.head.state_dict(), folder / "head.safetensors")


class EncoderLearner:
    def __init__(self, settings: ModelSettings) -> None:
        name, self._settings = settings.model, settings
        self._source: str | Path = Path(name).expanduser() if name.startswith("~") else name
        self._config = load_pretrained(AutoConfig, self._source)
        if self._config.is_encoder_decoder:
            raise EmojikitError(
                f"{name} is an encoder-decoder model, and not an encoder",
                hint="Try sentence-transformers/all-MiniLM-L6-v2 or FacebookAI/roberta-base.",
            )
        self._device = Device.choose(settings)
        self._wordpieces = Wordpieces(self._source)
        asked = settings.max_tokens or _USUAL_TOKENS
        self._max_tokens = min(asked, Wordpieces.most_tokens(self._config))
        self._body: Any = None
        self._frozen_vectors: dict[str, Floats] = {}

    def pretrain(
        self, texts: Sequence[str], author_ids: Integers, checkpoints: Path, keep: Path
    ) -> None:
        from emojikit.classify.models.pretraining import continue_pretraining

        continue_pretraining(
            self._source, self._wordpieces, texts, self._settings, self._device, checkpoints, keep
        )
        self._source = keep

    def fit(self, data: TrainingData) -> EncoderModel:
        frozen = self._settings.freeze
        torch.manual_seed(self._settings.seed)
        if self._body is None:
            self._check_vocabulary(data.training.texts[:1000])
        if self._body is None or not frozen:
            self._body = load_for_training(AutoModel, self._source, self._device.name)
        pooling = "first" if self._settings.plain_fine_tuning and not frozen else "mean"
        network = EncoderNetwork(self._body, len(data.training.labels), pooling)
        choices = {"pooling": pooling, "max_tokens": self._max_tokens}
        device, known = supported_by(self._body, self._device), self._frozen_vectors
        model = EncoderModel(network, self._wordpieces, choices, device, known if frozen else None)
        learnt = (self._fit_head if frozen else self._fine_tune)(model, data)
        return replace(model, choices={**choices, **learnt})

    def _fine_tune(self, model: EncoderModel, data: TrainingData) -> Choices:
        network, training, is_plain = model.network, data.training, self._settings.plain_fine_tuning
        sequences = self._wordpieces.encode(training.texts, self._max_tokens)
        schedule = (_PLAIN if is_plain else self._schedule(len(training))).unless_given(
            self._settings
        )
        if not is_plain:
            # A batch touches little of this, the largest table, yet each step would update all.
            network.body.get_input_embeddings().requires_grad_(False)
            network.head.bias.data = self._log_odds(training)

        def loss(rows: Integers) -> Tensor:
            scores = network(*padded(sequences, rows, self._wordpieces.padding, self._device.name))
            return classification_loss(scores, training.targets[rows], self._settings.multi_label)

        stopping = replace(schedule, stop_after=data.choices.get("best_epoch"))
        best_epoch = Trainer(
            network, sequences, loss, stopping, model.device, self._settings.seed
        ).run(
            "Fine-tuning",
            data.checkpoints / "encoder.safetensors",
            None if is_plain else data.validation_loss(model.scores),
        )
        return {**asdict(schedule), "best_epoch": best_epoch}

    def _schedule(self, posts: int) -> Schedule:
        batch_size = self._settings.batch_size or (16 if posts < 10_000 else 32)
        epochs = min(10, max(3, math.ceil(_FEWEST_STEPS * batch_size / posts)))
        rate = 4e-5 * 768 / self._config.hidden_size  # narrower models take larger steps
        return Schedule(epochs, rate, batch_size, warm_up=0.06, weight_decay=0.01, head_boost=10)

    def _log_odds(self, examples: Examples) -> Tensor:
        """Starting from how common each label is spares the first steps from learning it."""
        shares = (np.count_nonzero(examples.targets, axis=0) + 1) / (len(examples) + 2)
        odds = shares / (1 - shares) if self._settings.multi_label else shares
        return torch.tensor(np.log(odds), dtype=torch.float32)

    def _fit_head(self, model: EncoderModel, data: TrainingData) -> Choices:
        from emojikit.classify.models.logistic import fit_on_vectors

        vectors = model.vectors(data.training.texts)
        weights, bias = fit_on_vectors(vectors, data.training.targets, self._settings.multi_label)
        model.network.head.load_state_dict(
            {"weight": torch.tensor(weights.T), "bias": torch.tensor(bias)}
        )
        return {"frozen": True}

    def _check_vocabulary(self, texts: Sequence[str]) -> None:
        share = self._wordpieces.unknown_share(self._wordpieces.encode(texts, self._max_tokens))
        if share > 0.1:
            logger.warning(
                "%s does not know %.0f%% of these posts' tokens. Use a model for their language, "
                "such as FacebookAI/xlm-roberta-base, or leave out --model.",
                self._settings.model,
                100 * share,
            )


def make_learner(settings: ModelSettings) -> EncoderLearner:
    return EncoderLearner(settings)


def load_model(folder: Path, choices: Choices, hardware: Hardware) -> EncoderModel:
    head, body = load_file(folder / "head.safetensors"), load_weights(AutoModel, folder)
    network = EncoderNetwork(body, len(head["bias"]), choices["pooling"])
    network.head.load_state_dict(head)
    device = supported_by(body, Device.choose(hardware))
    return EncoderModel(network, Wordpieces(folder), choices, device)
