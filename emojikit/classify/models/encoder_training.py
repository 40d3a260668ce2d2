"""Fine-tune an encoder, or fit only the layer on top of a frozen one."""

import logging
import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AutoConfig, AutoModel

from emojikit.classify.data.examples import Examples, Floats, Integers
from emojikit.classify.models import Lesson
from emojikit.classify.models.batches import padded
from emojikit.classify.models.devices import Device
from emojikit.classify.models.encoder import EncoderModel, EncoderNetwork
from emojikit.classify.models.pretrained import Wordpieces, load_for_training, load_pretrained
from emojikit.classify.models.trainer import Descent, Schedule, classification_loss
from emojikit.commands.classifier_options import USUAL_TOKENS
from emojikit.commands.train_classifier import TrainClassifierOptions
from emojikit.runtime.errors import EmojikitError

logger = logging.getLogger(__name__)

_PAPER = Schedule(epochs=3, learning_rate=2e-5, batch_size=16)
_FEWEST_STEPS = 150  # a few hundred posts need more epochs before anything is learnt


class EncoderLearner:
    def __init__(self, name: str, options: TrainClassifierOptions) -> None:
        self._source: str | Path = Path(name).expanduser() if name.startswith("~") else name
        self._options, self._as_paper = options, options.preset == "paper"
        self._device = Device.choose(options)
        self._config = load_pretrained(AutoConfig, self._source)
        if self._config.is_encoder_decoder:
            raise EmojikitError(
                f"{name} is an encoder-decoder model, and not an encoder",
                hint="Try sentence-transformers/all-MiniLM-L6-v2 or FacebookAI/roberta-base.",
            )
        self._wordpieces = Wordpieces(self._source)
        asked = options.max_tokens or USUAL_TOKENS["encoder"]
        self._max_tokens = min(asked, Wordpieces.most_tokens(self._config))
        self._vectors: dict[str, Floats] = {}  # a frozen encoder reads each post once for all folds
        self._checked_vocabulary = False

    def study(self, texts: Sequence[str], voices: Integers, checkpoints: Path, keep: Path) -> None:
        from emojikit.classify.models.pretraining import continue_pretraining

        continue_pretraining(
            self._source, self._wordpieces, texts, self._options, self._device, checkpoints, keep
        )
        self._source = keep

    def fit(self, lesson: Lesson) -> EncoderModel:
        torch.manual_seed(self._options.seed)
        pooling = "first" if self._as_paper and not self._options.freeze else "mean"
        body = load_for_training(AutoModel, self._source, self._device.name)
        network = EncoderNetwork(body, len(lesson.training.labels), pooling)
        choices = {"pooling": pooling, "max_tokens": self._max_tokens}
        model = EncoderModel(network, self._wordpieces, choices, self._device)
        self._check_vocabulary(lesson.training.texts[:1000])
        learnt = (self._fit_head if self._options.freeze else self._fine_tune)(model, lesson)
        return replace(model, choices={**choices, **learnt})

    def _fine_tune(self, model: EncoderModel, lesson: Lesson) -> dict[str, Any]:
        network, training = model.network, lesson.training
        sequences = self._wordpieces.encode(training.texts, self._max_tokens)
        schedule = self._schedule(len(training))
        if not self._as_paper:
            # A batch touches little of this, the largest table, yet each step would update all.
            network.body.get_input_embeddings().requires_grad_(False)
            network.head.bias.data = self._log_odds(training)

        def loss(rows: Integers) -> Tensor:
            scores = network(*padded(sequences, rows, self._wordpieces.padding, self._device.name))
            return classification_loss(scores, training.targets[rows], self._options.multi_label)

        stopping = replace(schedule, stop_after=lesson.choices.get("best_epoch"))
        descent = Descent(network, sequences, loss, stopping, self._device, self._options.seed)
        # A fresh copy each time, as a model keeps the rounded weights that it last scored with.
        judge = None if self._as_paper else lesson.judge(lambda texts: replace(model).scores(texts))
        best_epoch = descent.run("Fine-tuning", lesson.checkpoints / "encoder.safetensors", judge)
        return {**asdict(schedule), "best_epoch": best_epoch}

    def _schedule(self, posts: int) -> Schedule:
        if self._as_paper:
            return _PAPER.unless_given(self._options)
        batch_size = self._options.batch_size or (16 if posts < 10_000 else 32)
        epochs = min(10, max(3, math.ceil(_FEWEST_STEPS * batch_size / posts)))
        rate = 4e-5 * 768 / self._config.hidden_size  # narrower models take larger steps
        usual = Schedule(epochs, rate, batch_size, warm_up=0.06, weight_decay=0.01, head_boost=10)
        return usual.unless_given(self._options)

    def _log_odds(self, examples: Examples) -> Tensor:
        """Starting from how common each label is spares the first steps from learning it."""
        shares = (np.count_nonzero(examples.targets, axis=0) + 1) / (len(examples) + 2)
        odds = shares / (1 - shares) if self._options.multi_label else shares
        return torch.tensor(np.log(odds), dtype=torch.float32)

    def _fit_head(self, model: EncoderModel, lesson: Lesson) -> dict[str, Any]:
        from emojikit.classify.models.logistic import fit_on_vectors

        unread = [
            text for text in dict.fromkeys(lesson.training.texts) if text not in self._vectors
        ]
        self._vectors.update(zip(unread, model.vectors(unread), strict=True))
        vectors = np.array([self._vectors[text] for text in lesson.training.texts])
        weights, bias = fit_on_vectors(vectors, lesson.training.targets, self._options.multi_label)
        model.network.head.load_state_dict(
            {"weight": torch.tensor(weights.T), "bias": torch.tensor(bias)}
        )
        return {"frozen": True}

    def _check_vocabulary(self, texts: Sequence[str]) -> None:
        if self._checked_vocabulary:
            return
        self._checked_vocabulary = True
        share = self._wordpieces.unknown_share(self._wordpieces.encode(texts, self._max_tokens))
        if share > 0.1:
            logger.warning(
                "%s does not know %.0f%% of these posts' tokens. Use a model for their language, "
                "such as FacebookAI/xlm-roberta-base, or linear.",
                self._options.model,
                100 * share,
            )
