"""Where a network runs, and in which number format."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Self

import torch

from emojikit.classify.settings import Hardware
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.workers import core_count


@dataclass(frozen=True)
class Device:
    name: str
    bfloat16: bool

    @classmethod
    def choose(cls, hardware: Hardware) -> Self:
        torch.set_num_threads(core_count(hardware.workers))
        present = {"cuda": torch.cuda.is_available(), "mps": torch.mps.is_available(), "cpu": True}
        name = next(filter(present.get, present)) if hardware.device == "auto" else hardware.device
        if not present[name]:
            raise EmojikitError(f"torch finds no {name} device here", hint="Use --device cpu.")
        automatic = hardware.precision == "auto"
        return cls(name, _has_bfloat16(name) if automatic else hardware.precision == "bfloat16")

    def precision(self) -> AbstractContextManager[Any]:
        """Only products are rounded. Weights, and the sums between layers, stay in float32."""
        return torch.autocast(self.name, torch.bfloat16, enabled=self.bfloat16)


def _has_bfloat16(device: str) -> bool:
    """Without instructions of its own, it is slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
