"""A vector for what each post says, made without its emoji."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from emojikit.runtime.errors import EmojikitError, needs_extra
from emojikit.runtime.progress import track
from emojikit.text.emoji import split_emoji
from emojikit.text.markup import decode_entities
from emojikit.text.patterns import without_links_and_names

Vectors = NDArray[np.float32]

LSA_DIMENSIONS = 100
_MOST_WORDS, _MOST_POSTS = 8_000, 20_000  # that LSA learns from; more hardly move its axes
_MOST_TOKENS = 128
_BATCH = 48


def tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    """Rows of length 1."""
    rows = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = (np.log((1 + counts.shape[0]) / (1 + rows)) + 1).astype(np.float32)
    weights = counts.astype(np.float32)
    weights.data = (1 + np.log(weights.data)) * idf[weights.indices]
    weights.data /= np.repeat(np.sqrt(weights.power(2).sum(axis=1)), np.diff(weights.indptr))
    return weights


def lsa_vectors(counts: sparse.csr_array, dimensions: int = LSA_DIMENSIONS) -> Vectors:
    """Latent semantic analysis of posts by words. A post that shares no word gets zeros."""
    posts = np.bincount(counts.indices, minlength=counts.shape[1])
    commonest = np.argsort(-posts, kind="stable")[: min(_MOST_WORDS, (posts > 1).sum())]
    if not len(commonest):
        return np.zeros((counts.shape[0], 1), np.float32)
    weights = tf_idf(counts[:, commonest])
    learnt_from = weights[evenly_spaced(counts.shape[0], _MOST_POSTS)]
    rounds = 5 if counts.shape[0] <= _MOST_POSTS else 2  # few posts need steadier axes
    return unit_rows(weights @ _leading_axes(learnt_from, dimensions, rounds))


def _leading_axes(table: sparse.csr_array, count: int, rounds: int) -> Vectors:
    """Right singular vectors, by randomised subspace iteration (Halko et al. 2011).

    scikit-learn has this too, but takes as long to load as a small comparison takes to run.
    """
    axes = np.random.default_rng(0).standard_normal((table.shape[1], count + 10), np.float32)
    for _ in range(rounds + 1):
        axes, _ = linalg.qr(table.T @ (table @ axes), mode="economic")
    scores = table @ axes
    return np.asarray(axes @ np.linalg.eigh(scores.T @ scores)[1][:, ::-1][:, :count])


def principal_components(vectors: Vectors, dimensions: int, whitening: float = 0) -> Vectors:
    """With `whitening` 1, all components would have the same variance."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(float))
    kept = np.flatnonzero(variances > 1e-6 * max(variances.max(), 1))[::-1][:dimensions]
    if not len(kept):  # all the posts say the same
        return np.zeros((len(vectors), 1), np.float32)
    scaled = (axes[:, kept] / variances[kept] ** (whitening / 2)).astype(np.float32)
    return np.asarray(centred @ scaled)


def evenly_spaced(count: int, most: int) -> NDArray[np.intp]:
    return np.linspace(0, count - 1, min(count, most)).astype(np.intp)


def encoder_vectors(texts: Sequence[str], encoder: str) -> Vectors:
    """The mean of a Hugging Face encoder's last layer, for texts without emoji, links and names."""
    with needs_extra("neural", "--encoder"):
        import torch
        import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(encoder, trust_remote_code=False)
        model = transformers.AutoModel.from_pretrained(
            encoder, trust_remote_code=False, weights_only=True, dtype="float32"
        )
    except (OSError, ValueError) as error:
        raise EmojikitError(
            f"cannot load the encoder {encoder}: {str(error).strip().splitlines()[0]}",
            hint="--encoder takes the name of a sentence encoder on the Hugging Face hub, which "
            "needs the network once, or a folder that holds one.",
        ) from error
    model.eval().to("cuda" if torch.cuda.is_available() else "cpu")
    plain = list(map(without_emoji, texts))
    distinct = list(dict.fromkeys(plain))
    most = min(_MOST_TOKENS, getattr(model.config, "max_position_embeddings", 514) - 2)
    ids = tokenizer(distinct, truncation=True, max_length=most)["input_ids"] if distinct else []
    by_length = sorted(range(len(ids)), key=lambda index: len(ids[index]))  # to spare padding
    vectors = np.zeros((len(ids), model.config.hidden_size), np.float32)
    with torch.inference_mode(), track("Encoding", len(ids), "posts") as advance:
        for at in range(0, len(ids), _BATCH):
            rows = by_length[at : at + _BATCH]
            batch = tokenizer.pad({"input_ids": [ids[row] for row in rows]}, return_tensors="pt")
            states = model(**batch.to(model.device)).last_hidden_state
            vectors[rows] = (states * batch["attention_mask"][..., None]).sum(dim=1).cpu().numpy()
            advance(len(rows))
    row_of = {text: row for row, text in enumerate(distinct)}
    return unit_rows(vectors)[[row_of[text] for text in plain]]


def without_emoji(text: str) -> str:
    words = without_links_and_names(" ".join(split_emoji(decode_entities(text))[::2]))
    return " ".join(words.split())


def unit_rows(vectors: NDArray[np.floating]) -> Vectors:
    lengths = np.sqrt(np.vecdot(vectors, vectors))[:, None]
    return np.asarray(vectors / np.maximum(lengths, 1e-6), np.float32)
