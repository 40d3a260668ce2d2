"""A run on gensim, the paper's library, in its fastest set-up: reading a file, without the GIL."""

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from numpy.typing import NDArray

from emojikit.embeddings.id_streams import END_OF_POST, IdFile
from emojikit.embeddings.settings import FIRST_RATE, LAST_RATE, Word2VecSettings
from emojikit.runtime.progress import Advance


def train(
    ids: IdFile, settings: Word2VecSettings, seed: int, threads: int, advance: Advance
) -> NDArray[np.float32]:
    counts = ids.counts()
    # Ids stand in for the words, which may hold anything.
    words = {str(i): int(counts[i]) for i in np.flatnonzero(counts >= settings.min_count)}
    model = Word2Vec(
        vector_size=settings.dim,
        window=settings.window,
        min_count=settings.min_count,
        negative=settings.negative,
        sample=settings.sample_for(sum(words.values())),
        sg=settings.architecture == "skipgram",
        alpha=FIRST_RATE,
        min_alpha=LAST_RATE,
        seed=seed,
        workers=threads,
    )
    model.build_vocab_from_freq(words)
    report = CallbackAny2Vec()
    report.on_epoch_end = lambda model: advance(len(ids))

    text = ids.path.with_suffix(f".{seed}.txt")
    spellings = np.array([*(f"{i} " for i in range(len(counts))), "", ""], object)
    spellings[END_OF_POST] = "\n"
    with text.open("w", encoding="ascii") as file:
        file.writelines("".join(spellings[window].tolist()) for window in ids.windows())
    model.train(
        corpus_file=str(text),
        total_words=int(counts.sum()),
        epochs=settings.epochs,
        callbacks=[report],
    )
    text.unlink()
    return np.asarray(model.wv[words])
