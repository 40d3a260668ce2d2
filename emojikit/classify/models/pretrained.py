"""Hugging Face models and their tokenisers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
import transformers

from emojikit.classify.models.devices import Device
from emojikit.classify.models.registry import ENCODER, KINDS
from emojikit.runtime.errors import EmojikitError
from emojikit.text.emoji import emoji_info, split_emoji

_LOADING_HINT = (
    f"--model takes {', '.join(kind for kind in KINDS if kind != ENCODER)}, the name of an encoder "
    "on the Hugging Face hub (which needs the network once), or a folder with config.json, "
    "weights and a tokeniser."
)


@contextmanager
def quietly() -> Iterator[None]:
    """transformers draws its own bars, and reports each head that it leaves out."""
    logs = transformers.logging
    verbosity, bars = logs.get_verbosity(), logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        yield
    finally:
        logs.set_verbosity(verbosity)
        if bars:
            logs.enable_progress_bar()


def load_pretrained(auto_class: Any, source: str | Path, **settings: Any) -> Any:
    try:
        with quietly():
            return auto_class.from_pretrained(source, trust_remote_code=False, **settings)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise EmojikitError(f"cannot load the model {source}: {cause}", _LOADING_HINT) from error


def load_weights(auto_class: Any, source: str | Path, **settings: Any) -> Any:
    """Many encoders come only in torch's older format, which `weights_only` makes safe to read."""
    return load_pretrained(auto_class, source, weights_only=True, dtype="float32", **settings)


def load_for_training(auto_class: Any, source: str | Path, device: str) -> Any:
    """On a CPU, torch's fused attention is slower backwards than the plain products are."""
    return load_weights(
        auto_class, source, attn_implementation="eager" if device == "cpu" else None
    )


def supported_by(network: Any, device: Device) -> Device:
    """Some architectures, such as the first DeBERTa, cannot run in bfloat16, and get float32."""
    if device.bfloat16:
        ids = torch.ones((1, 4), dtype=torch.int64, device=device.name)
        try:
            with torch.no_grad(), device.precision():
                network.to(device.name)(input_ids=ids, attention_mask=ids > 0)
        except RuntimeError:
            return replace(device, bfloat16=False)
    return device


class Wordpieces:
    """A model's tokeniser. An emoji that it lacks is spelt out, so none becomes [UNK]."""

    def __init__(self, source: str | Path) -> None:
        self.tokenizer = load_pretrained(transformers.AutoTokenizer, source)
        self.padding: int = self.tokenizer.pad_token_id or 0
        self._spellings: dict[str, str] = {}

    def encode(self, texts: Sequence[str], most: int | None) -> list[list[int]]:
        """At most `most` ids for each text; with None, all of them and no [CLS] or [SEP]."""
        if not texts:
            return []
        encoded = self.tokenizer(
            [self._spell_emoji(text) for text in texts],
            truncation=most is not None,
            max_length=most,
            add_special_tokens=most is not None,
            return_attention_mask=False,
            return_token_type_ids=False,
            verbose=False,
        )
        return [ids or [self.padding] for ids in encoded["input_ids"]]

    @staticmethod
    def most_tokens(config: Any) -> int:
        return int(getattr(config, "max_position_embeddings", 514)) - 2  # RoBERTa counts from 2

    def unknown_share(self, sequences: Sequence[list[int]]) -> float:
        unknown = sum(ids.count(self.tokenizer.unk_token_id) for ids in sequences)
        return unknown / sum(map(len, sequences))

    def _spell_emoji(self, text: str) -> str:
        parts = split_emoji(text)
        if len(parts) == 1:
            return text
        parts[1::2] = map(self._spelling, parts[1::2])
        return "".join(parts)

    def _spelling(self, emoji: str) -> str:
        if emoji not in self._spellings:
            # Between letters, as WordPiece may know a sign alone but not within a word.
            ids = self.tokenizer.encode(f"a{emoji}a", add_special_tokens=False)
            known = self.tokenizer.unk_token_id not in ids and emoji[0] in self.tokenizer.decode(
                ids
            )
            self._spellings[emoji] = emoji if known else f" :{emoji_info(emoji).name}: "
        return self._spellings[emoji]
