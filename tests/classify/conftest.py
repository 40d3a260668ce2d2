import random
import string

import pytest

import emojikit

# Each pair of tags is used for the same kind of post; #lost and #surprised have their own.
KINDS = {
    ("#question", "#just-curious"): ["why", "how", "wonder", "whether", "what", "explain"],
    ("#i-think", "#lets-discuss"): ["believe", "perhaps", "opinion", "argue", "suggest", "maybe"],
    ("#lost",): ["confused", "unclear", "baffled", "stuck", "puzzling", "mess"],
    ("#surprised",): ["wow", "amazing", "unexpected", "shocking", "never", "astonishing"],
}
TOPICS = [
    "cell",
    "enzyme",
    "protein",
    "lipid",
    "membrane",
    "energy",
    "glucose",
    "carbon",
    "oxygen",
    "water",
    "bond",
    "chain",
    "acid",
    "sugar",
    "electron",
    "cycle",
    "gradient",
    "pump",
    "gene",
    "strand",
    "the",
    "a",
    "of",
    "in",
    "and",
    "is",
]


@pytest.fixture(scope="session")
def make_forum():
    """Posts whose words show the kind of tag, but for a share `noise` of them."""

    def make(count, seed=0, noise=0.1, authors=60):
        draw, posts = random.Random(seed), []
        for number in range(count):
            tags = draw.choice(list(KINDS))
            cues = KINDS[draw.choice(list(KINDS)) if draw.random() < noise else tags]
            words = draw.choices(TOPICS, k=8) + draw.sample(cues, 2)
            draw.shuffle(words)
            tag, plain = draw.choice(tags), " ".join(words)
            author = f"student{draw.randrange(authors)}"
            post = {"id": f"post-{seed}-{number}", "author": author, "text": f"{plain} {tag}"}
            posts.append({**post, "plain": plain, "tag": tag})
        return posts

    return make


@pytest.fixture(scope="session")
def forum(make_forum):
    return make_forum(2000)


@pytest.fixture(scope="session")
def affect(forum, tmp_path_factory):
    output = tmp_path_factory.mktemp("models") / "affect"
    return emojikit.train_classifier(forum, labels_from="hashtags", output=output)


@pytest.fixture
def train(tmp_path):
    def run(posts, name="model", **options):
        settings = {"labels_from": "hashtags", "resamples": 50, "workers": 1, **options}
        return emojikit.train_classifier(posts, output=tmp_path / name, **settings)

    return run


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """An untrained BERT that knows the forum's words, and any other by its letters."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    letters = [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
    words = [*TOPICS, *(cue for cues in KINDS.values() for cue in cues), *letters, *":.,"]
    vocabulary = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    folder = tmp_path_factory.mktemp("encoders") / "tiny-bert"
    tokenizer = transformers.BertTokenizer({word: n for n, word in enumerate(vocabulary)})
    tokenizer.save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=64,
    )
    torch.manual_seed(0)
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    return folder
