"""Where a network runs, and in which number format."""

from contextlib import AbstractContextManager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import torch
from torch import Tensor, nn

from emojikit.commands.classifier_options import Hardware
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.workers import core_count

Network = TypeVar("Network", bound=nn.Module)


@dataclass(frozen=True)
class Device:
    name: str
    precision: str

    @classmethod
    def choose(cls, hardware: Hardware) -> Self:
        torch.set_num_threads(core_count(hardware.workers))
        present = {"cuda": torch.cuda.is_available(), "mps": torch.mps.is_available(), "cpu": True}
        name = next(filter(present.get, present)) if hardware.device == "auto" else hardware.device
        if not present[name]:
            raise EmojikitError(f"torch finds no {name} device here", hint="Use --device cpu.")
        if hardware.precision == "int8" and name != "cpu":
            raise EmojikitError("--precision int8 runs on the CPU only", hint="Add --device cpu.")
        automatic = hardware.precision == "auto"
        return cls(name, _fastest_precision(name) if automatic else hardware.precision)

    def training_precision(self) -> AbstractContextManager[Any]:
        """Products in bfloat16 if so chosen. Weights stay in float32, and int8 never trains."""
        mixed = self.precision == "bfloat16" or (self.precision == "int8" and _has_bfloat16())
        return torch.autocast(self.name, torch.bfloat16, enabled=mixed)

    def for_scoring(self, network: Network) -> Network:
        """The network as it predicts. It is a copy wherever its weights had to be rounded."""
        if self.precision == "float32":
            return network.to(self.name).eval()
        rounded = deepcopy(network).eval()
        if self.precision == "int8":
            _quantize(rounded.get_submodule("body"))
        else:
            rounded.get_submodule("body").bfloat16()
        return rounded.to(self.name)


def _has_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())


def _fastest_precision(device: str) -> str:
    """Without instructions of their own, the narrow formats are slower than float32."""
    if device == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return "bfloat16" if native else "float32"
    if device == "cpu" and _has_bfloat16():
        return "bfloat16"
    return "int8" if device == "cpu" and torch.cpu._is_vnni_supported() else "float32"


def _quantize(module: nn.Module) -> None:
    for name, child in module.named_children():
        if type(child) is nn.Linear:
            setattr(module, name, _Int8Linear(child))
        else:
            _quantize(child)


class _Int8Linear(nn.Module):
    """Each token has its own scale. torch's dynamic quantisation has one for the whole batch,
    which makes a post's probabilities depend on the posts beside it."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight, scales = _to_int8(layer.weight.detach())
        self.scales = scales.T
        self.bias = torch.zeros(layer.out_features) if layer.bias is None else layer.bias.detach()

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = _to_int8(inputs.flatten(end_dim=-2))
        products = torch._int_mm(rows, self.weight.T).float().mul_(scales)
        outputs = torch.addcmul(self.bias, products, self.scales, out=products)
        return outputs.view(*inputs.shape[:-1], -1)


def _to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(dim=1, keepdim=True).clamp_(min=1e-8) / 127
    return (rows / scales).round_().to(torch.int8), scales
