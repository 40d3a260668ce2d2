"""Continue an encoder's masked-language training on a course's own text."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM

from emojikit.classify.arrays import Integers
from emojikit.classify.models.batches import padded
from emojikit.classify.models.devices import Device
from emojikit.classify.models.pretrained import Wordpieces, load_for_training, quietly, supported_by
from emojikit.classify.models.trainer import Schedule, Trainer
from emojikit.classify.settings import ModelSettings
from emojikit.runtime.errors import EmojikitError

logger = logging.getLogger(__name__)

_BLOCK_TOKENS = 200
_MASKED_SHARE = 0.15


def continue_pretraining(
    source: str | Path,
    wordpieces: Wordpieces,
    texts: Sequence[str],
    settings: ModelSettings,
    device: Device,
    checkpoints: Path,
    keep: Path,
) -> None:
    """Save the adapted model, with its tokeniser, in `keep`."""
    tokenizer = wordpieces.tokenizer
    if tokenizer.mask_token_id is None:
        raise EmojikitError(f"{source} has no mask token", hint="Leave out --pretrain-on.")
    torch.manual_seed(settings.seed)
    network = load_for_training(AutoModelForMaskedLM, source, device.name)
    if not any(
        "Mask" in name or "PreTraining" in name for name in network.config.architectures or ["Mask"]
    ):
        logger.warning(
            "%s comes without its masked-language head, so pre-training starts a new one and may "
            "do harm. Compare the scores with and without --pretrain-on.",
            source,
        )
    blocks = _blocks(wordpieces, texts, min(_BLOCK_TOKENS, wordpieces.most_tokens(network.config)))

    def loss(rows: Integers) -> Tensor:
        ids, mask = padded(blocks, rows, wordpieces.padding, device.name)
        return masked_language_loss(network, tokenizer, ids, mask) * len(rows)

    schedule = Schedule(settings.pretrain_epochs, learning_rate=2e-5, batch_size=16)
    if not settings.plain_fine_tuning:
        schedule = replace(schedule, learning_rate=5e-5, warm_up=0.06, weight_decay=0.01)
    trainer = Trainer(network, blocks, loss, schedule, supported_by(network, device), settings.seed)
    trainer.run("Pre-training", checkpoints / "pretraining.safetensors")
    with quietly():
        network.save_pretrained(keep)
        tokenizer.save_pretrained(keep)


def _blocks(wordpieces: Wordpieces, texts: Sequence[str], size: int) -> list[list[int]]:
    """All the text, joined and cut evenly, each block framed as the model frames a post."""
    frame = wordpieces.tokenizer.encode("")
    opening, closing = frame[:1], frame[1:]
    stream = list(chain.from_iterable(wordpieces.encode(texts, None)))
    step = size - len(frame)
    return [opening + stream[i : i + step] + closing for i in range(0, len(stream), step)]


def masked_language_loss(network: Any, tokenizer: Any, ids: Tensor, mask: Tensor) -> Tensor:
    """BERT's task: of the chosen tokens, 80% are masked, 10% swapped and 10% left as they are."""
    special = torch.isin(ids, torch.tensor(tokenizer.all_special_ids, device=ids.device))
    draw = torch.rand(ids.shape, device=ids.device) / _MASKED_SHARE
    chosen = (draw < 1) & mask & ~special
    shown = torch.where(chosen & (draw < 0.9), torch.randint_like(ids, len(tokenizer)), ids)
    shown = torch.where(chosen & (draw < 0.8), tokenizer.mask_token_id, shown)
    # Scoring the whole vocabulary at the chosen places alone saves a fifth of the time.
    decoder = network.get_output_embeddings()
    with decoder.register_forward_pre_hook(lambda _, inputs: (inputs[0][chosen],)):
        scores = network(input_ids=shown, attention_mask=mask).logits
    if scores.ndim == 3:  # MobileBERT and its like use that layer's weights without calling it
        scores = scores[chosen]
    total = nn.functional.cross_entropy(scores.float(), ids[chosen], reduction="sum")
    return total / chosen.sum().clamp(min=1)
