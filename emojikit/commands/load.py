"""`emojikit.load`: a saved folder of results, as the command that made it returned it."""

from emojikit.commands.compare import Comparison
from emojikit.commands.liwc_project import Projection
from emojikit.commands.results import ArtifactResult
from emojikit.commands.train_classifier import TrainedModel
from emojikit.commands.train_w2v import WordVectors
from emojikit.runtime.artifacts import Artifact
from emojikit.runtime.paths import StrPath

_RESULTS: dict[str, type[ArtifactResult]] = {
    "comparison": Comparison,
    "projection": Projection,
    "model": TrainedModel,
    "embeddings": WordVectors,
    "embeddings set": WordVectors,
}


def load(folder: StrPath) -> ArtifactResult:
    """Open what `compare`, `train-w2v`, `liwc-project` or `train-classifier` saved."""
    artifact = Artifact.open(folder, *_RESULTS)
    return _RESULTS[artifact.kind].of(artifact)
