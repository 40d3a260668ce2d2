"""The paper's baseline: word2vec of the domain's text, three BiLSTM layers, and attention."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import blake2b
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from emojikit.classify.arrays import Floats, Integers
from emojikit.classify.models.batches import padded, run_in_passes
from emojikit.classify.models.devices import Device
from emojikit.classify.models.interface import Choices, TrainingData
from emojikit.classify.models.trainer import Schedule, Trainer, classification_loss
from emojikit.classify.settings import Hardware, ModelSettings
from emojikit.embeddings.in_memory import train_vectors
from emojikit.runtime.errors import EmojikitError
from emojikit.text.tokenizer import Tokenizer

_DIMENSIONS, _UNITS, _LAYERS = 200, 32, 3
_PADDING, _UNKNOWN, _FIRST_WORD = range(3)
_USUAL_TOKENS = 200
_PAPER = Schedule(epochs=5, learning_rate=1e-3, batch_size=64, decay=False, patience=2)


class BilstmNetwork(nn.Module):
    def __init__(self, word_count: int, label_count: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(_FIRST_WORD + word_count, _DIMENSIONS, padding_idx=_PADDING)
        self.lstm = nn.LSTM(_DIMENSIONS, _UNITS, _LAYERS, batch_first=True, bidirectional=True)
        self.attention = nn.Linear(2 * _UNITS, 1, bias=False)
        self.head = nn.Linear(2 * _UNITS, label_count)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        lengths = mask.sum(dim=1).cpu()
        packed = pack_padded_sequence(self.embedding(ids), lengths, True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        attention = self.attention(states).masked_fill(~mask[..., None], -torch.inf).softmax(dim=1)
        return torch.as_tensor(self.head((attention * states).sum(dim=1)))


@dataclass
class BilstmModel:
    network: BilstmNetwork
    words: Integers  # hashes, so that the model holds no list of the names in a forum
    choices: Choices
    device: Device

    def __post_init__(self) -> None:
        self._ids = {word: row for row, word in enumerate(self.words.tolist(), _FIRST_WORD)}

    def encode(self, posts: Sequence[list[str]]) -> list[list[int]]:
        most = self.choices["max_tokens"]
        return [
            [self._ids.get(_hash(token), _UNKNOWN) for token in tokens[:most]] or [_UNKNOWN]
            for tokens in posts
        ]

    def scores(self, texts: Sequence[str]) -> Floats:
        network, sequences = self.network.to(self.device.name).eval(), self.encode(_tokens(texts))
        return run_in_passes(network, sequences, network.head.out_features, _PADDING, self.device)

    def save(self, folder: Path) -> None:
        weights = {name: weight.cpu().clone() for name, weight in self.network.state_dict().items()}
        save_file(weights, folder / "model.safetensors")
        np.save(folder / "words.npy", self.words, allow_pickle=False)


class BilstmLearner:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings, self._device = settings, _device(settings)
        self._domain: list[list[str]] = []
        self._domain_authors: list[int] = []

    def pretrain(
        self, texts: Sequence[str], author_ids: Integers, checkpoints: Path, keep: Path
    ) -> None:
        self._domain, self._domain_authors = _tokens(texts), author_ids.tolist()

    def fit(self, data: TrainingData) -> BilstmModel:
        training = data.training
        posts = _tokens(training.texts)
        words, vectors = self._word_vectors(posts, training.author_ids)
        torch.manual_seed(self._settings.seed)
        network = BilstmNetwork(len(words), len(training.labels))
        network.embedding.weight.data[_UNKNOWN] = 0
        network.embedding.weight.data[_FIRST_WORD:] = torch.tensor(vectors)
        choices = {"max_tokens": self._settings.max_tokens or _USUAL_TOKENS}
        model = BilstmModel(network, words, choices, self._device)
        sequences = model.encode(posts)

        def loss(rows: Integers) -> Tensor:
            scores = network(*padded(sequences, rows, _PADDING, self._device.name))
            return classification_loss(scores, training.targets[rows], self._settings.multi_label)

        schedule = self._schedule(len(training))
        stopping = replace(schedule, stop_after=data.choices.get("best_epoch"))
        trainer = Trainer(network, sequences, loss, stopping, self._device, self._settings.seed)
        checkpoint = data.checkpoints / "bilstm.safetensors"
        best_epoch = trainer.run("Training", checkpoint, data.validation_loss(model.scores))
        return replace(model, choices={**choices, **asdict(schedule), "best_epoch": best_epoch})

    def _schedule(self, posts: int) -> Schedule:
        """The paper had 40,000 posts. Far fewer need smaller batches and more epochs."""
        usual = replace(_PAPER, epochs=10, batch_size=16) if posts < 10_000 else _PAPER
        return usual.unless_given(self._settings)

    def _word_vectors(
        self, posts: list[list[str]], author_ids: Integers
    ) -> tuple[Integers, Floats]:
        """Vectors for the words that two or more people wrote."""
        posts, writers = posts + self._domain, author_ids.tolist() + self._domain_authors
        uses = {
            (word, writer) for post, writer in zip(posts, writers, strict=True) for word in post
        }
        shared = {word for word, count in Counter(word for word, _ in uses).items() if count > 1}
        if not shared:
            raise EmojikitError("no two training posts share a word", hint="Use --model linear.")
        known = [[word for word in post if word in shared] for post in posts]
        words, vectors = train_vectors(
            known, dim=_DIMENSIONS, epochs=10, min_count=1, seed=self._settings.seed
        )
        # Short training leaves all vectors nearly alike, and too small to move an LSTM's gates.
        centred = vectors - vectors.mean(axis=0)
        centred /= np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-9) / 4
        return np.array([_hash(word) for word in words], np.int64), centred


def make_learner(settings: ModelSettings) -> BilstmLearner:
    return BilstmLearner(settings)


def load_model(folder: Path, choices: Choices, hardware: Hardware) -> BilstmModel:
    weights, words = load_file(folder / "model.safetensors"), np.load(folder / "words.npy")
    network = BilstmNetwork(len(words), len(weights["head.bias"]))
    network.load_state_dict(weights)
    return BilstmModel(network, words, choices, _device(hardware))


def _tokens(texts: Sequence[str]) -> list[list[str]]:
    return Tokenizer().tokenize_all(list(texts))


def _hash(word: str) -> int:
    return int.from_bytes(blake2b(word.encode(errors="replace"), digest_size=7).digest())


def _device(hardware: Hardware) -> Device:
    """A network this small gains nothing from narrow numbers."""
    return replace(Device.choose(hardware), bfloat16=False)
