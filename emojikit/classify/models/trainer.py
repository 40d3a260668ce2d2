"""The training loop of every network. A resumed run ends with an unbroken one's weights."""

import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import orjson
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from emojikit.classify.arrays import Integers
from emojikit.classify.models.batches import TokenIds, lengths_of, passes, shuffled_batches
from emojikit.classify.models.devices import Device
from emojikit.classify.settings import ModelSettings
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import flush_to_disk
from emojikit.runtime.progress import Advance, track

SECONDS_BETWEEN_CHECKPOINTS = 120.0


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    batch_size: int
    warm_up: float = 0.0  # the share of all steps over which the rate rises
    decay: bool = True  # linearly, to zero
    weight_decay: float = 0.0
    head_boost: float = 1.0  # a new output layer has further to go than a trained body
    patience: int | None = None  # epochs without a better validation loss
    stop_after: int | None = None  # epochs; the rate still falls as if all were run

    def unless_given(self, settings: ModelSettings) -> Self:
        given = {
            name: getattr(settings, name) for name in ("epochs", "learning_rate", "batch_size")
        }
        return replace(self, **{name: value for name, value in given.items() if value})

    def rate_share(self, done: float) -> float:
        """The share of the full rate, when this share of the steps is done."""
        if done < self.warm_up:
            return done / self.warm_up
        return (1 - done) / (1 - self.warm_up) if self.decay else 1.0


@dataclass
class _Position:
    step: int = 0
    best_epoch: int = 0
    best_loss: float | None = None


class Trainer:
    """`loss` gives the summed loss of some rows of `sequences`."""

    def __init__(
        self,
        network: nn.Module,
        sequences: TokenIds,
        loss: Callable[[Integers], Tensor],
        schedule: Schedule,
        device: Device,
        seed: int,
    ) -> None:
        self._network, self._loss = network.to(device.name), loss
        self._schedule, self._device, self._seed = schedule, device, seed
        self._lengths = lengths_of(sequences)
        self._per_epoch = math.ceil(len(sequences) / schedule.batch_size)
        self._weights = {n: p for n, p in network.named_parameters() if p.requires_grad}
        self._optimizer = _optimizer(self._weights, schedule)
        self._position = _Position()
        self._best: dict[str, Tensor] = {}

    def run(
        self, title: str, checkpoint: Path, validation_loss: Callable[[], float] | None = None
    ) -> int:
        """Train, and leave the network at its best epoch, whose number is returned."""
        if checkpoint.exists():
            self._restore(checkpoint)
        epochs = self._schedule.stop_after or self._schedule.epochs
        left = epochs - self._position.step / self._per_epoch
        with track(title, round(left * self._lengths.sum()), "tokens") as advance:
            while (epoch := self._position.step // self._per_epoch) < epochs:
                if epoch - self._position.best_epoch == self._schedule.patience:
                    break
                self._finish_epoch(epoch, checkpoint, advance)
                loss = validation_loss() if validation_loss and epochs > 1 else None
                self._keep_if_best(epoch + 1, loss, epochs)
                self._save(checkpoint)
        self._network.load_state_dict(self._best, strict=False)
        self._network.eval()
        return self._position.best_epoch

    def _finish_epoch(self, epoch: int, checkpoint: Path, advance: Advance) -> None:
        self._network.train()
        batches = shuffled_batches(self._lengths, self._schedule.batch_size, [self._seed, epoch])
        saved_at = time.monotonic()
        for rows in batches[self._position.step % self._per_epoch :]:
            if time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                self._save(checkpoint)
                saved_at = time.monotonic()
            self._step(rows)
            advance(int(self._lengths[rows].sum()))

    def _step(self, rows: Integers) -> None:
        step = self._position.step
        torch.manual_seed(np.random.SeedSequence([self._seed, step]).generate_state(1).item())
        for lot in passes(rows, self._lengths, self._device.name):
            with self._device.precision():
                loss = self._loss(lot) / self._schedule.batch_size
            loss.backward()
        if not nn.utils.clip_grad_norm_(self._weights.values(), 1.0).isfinite():
            raise EmojikitError("training diverged", hint="Give a lower --learning-rate.")
        share = self._schedule.rate_share((step + 0.5) / (self._per_epoch * self._schedule.epochs))
        for group in self._optimizer.param_groups:
            group["lr"] = group["full_rate"] * share
        self._optimizer.step()
        self._optimizer.zero_grad()
        self._position.step += 1

    def _keep_if_best(self, epoch: int, loss: float | None, epochs: int) -> None:
        best_loss = self._position.best_loss
        if loss is None or best_loss is None or loss < best_loss:
            self._position.best_epoch, self._position.best_loss = epoch, loss
            may_worsen = loss is not None and epoch < epochs
            self._best = {
                n: p.detach().cpu().clone() for n, p in self._weights.items() if may_worsen
            }

    def _save(self, checkpoint: Path) -> None:
        tensors = {f"best/{name}": weight for name, weight in self._best.items()}
        for name, weight in self._weights.items():
            state = {"weight": weight.detach(), **self._optimizer.state.get(weight, {})}
            tensors |= {f"{role}/{name}": tensor.contiguous() for role, tensor in state.items()}
        partial = checkpoint.with_suffix(".partial")
        position = orjson.dumps(asdict(self._position)).decode()
        try:
            save_file(tensors, partial, {"position": position})
        except SafetensorError as error:
            raise EmojikitError(f"cannot write a checkpoint: {error}") from error
        flush_to_disk(partial)
        partial.replace(checkpoint)

    def _restore(self, checkpoint: Path) -> None:
        with safe_open(checkpoint, "pt") as saved:
            self._position = _Position(**orjson.loads(saved.metadata()["position"]))
            for key in saved.keys():  # noqa: SIM118 (not a dict)
                role, _, name = key.partition("/")
                weight, tensor = self._weights[name], saved.get_tensor(key).clone()
                if role == "weight":
                    weight.data.copy_(tensor)
                elif role == "best":
                    self._best[name] = tensor
                else:
                    self._optimizer.state[weight][role] = tensor.to(weight.device)


def _optimizer(weights: dict[str, nn.Parameter], schedule: Schedule) -> torch.optim.AdamW:
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, weight in weights.items():
        rate = schedule.learning_rate * (schedule.head_boost if name.startswith("head.") else 1)
        groups.setdefault((rate, schedule.weight_decay * (weight.ndim > 1)), []).append(weight)
    settings = [
        {"params": members, "full_rate": rate, "weight_decay": weight_decay}
        for (rate, weight_decay), members in groups.items()
    ]
    return torch.optim.AdamW(settings, eps=1e-8, fused=True)


def classification_loss(scores: Tensor, targets: Integers, multi_label: bool) -> Tensor:
    """Summed over posts. Without `multi_label`, each of a post's labels is an instance."""
    counts = torch.from_numpy(targets).to(scores.device, torch.float32)
    if multi_label:
        return nn.functional.binary_cross_entropy_with_logits(scores, counts, reduction="sum")
    return nn.functional.cross_entropy(scores, counts, reduction="sum")
