import json
import os
import shutil
from contextlib import contextmanager

import numpy as np
import pytest

import emojikit
from emojikit import EmojikitError
from emojikit.runtime import progress
from emojikit.text.emoji import EMOJI

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from emojikit.classify.models import trainer  # noqa: E402
from emojikit.classify.models.bilstm import BilstmNetwork  # noqa: E402
from emojikit.classify.models.devices import Device  # noqa: E402
from emojikit.classify.models.pretrained import Wordpieces  # noqa: E402
from emojikit.classify.models.pretraining import masked_language_loss  # noqa: E402

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
LEARNT = 0.6  # the F1 of #lost; guessing gives 0.25


@pytest.fixture
def train_tiny(train, make_forum, tiny_bert):
    def run(name="model", **options):
        settings = {"model": tiny_bert, "folds": 1, "epochs": 3, "learning_rate": 5e-3, **options}
        return train(make_forum(600), name, **settings)

    return run


@pytest.fixture(scope="module")
def minilm():
    try:
        return Wordpieces(MINILM)
    except EmojikitError:
        pytest.skip("needs the Hugging Face hub, or its cache")


def lost_f1(model):
    return model.json("metrics")["test"]["labels"]["#lost"]["f1"]


def probabilities(model, posts, **options):
    predicted = emojikit.predict(model, posts, workers=1, **options)
    return np.array([list(post["probabilities"].values()) for post in predicted])


def test_an_encoder_learns_and_loads_offline_without_its_source(
    train_tiny, tiny_bert, tmp_path, cli, make_forum
):
    source, test = shutil.copytree(tiny_bert, tmp_path / "source"), make_forum(200, seed=1)
    model = train_tiny(model=source, test=test)
    shutil.rmtree(source)

    lines = "".join(json.dumps(post) + "\n" for post in test)
    result = cli(
        "predict", model.path, "-q", stdin=lines, env={**os.environ, "HF_HUB_OFFLINE": "1"}
    )

    assert lost_f1(model) > LEARNT
    found = [
        list(json.loads(line)["probabilities"].values()) for line in result.stdout.splitlines()
    ]
    assert np.abs(found - model.array("test/probabilities")).max() < 0.02
    assert result.stderr == ""
    files = [path for path in model.path.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} <= {".json", ".npy", ".safetensors"}
    assert not any(str(tmp_path).encode() in path.read_bytes() for path in files)


def test_narrow_numbers_give_nearly_the_same_probabilities(train_tiny, forum):
    model = train_tiny()

    exact = probabilities(model, forum[:200], precision="float32")

    for precision in "bfloat16", "auto":
        rounded = probabilities(model, forum[:200], precision=precision)
        assert np.abs(rounded - exact).max() < 0.02
        assert np.mean(rounded.argmax(axis=1) != exact.argmax(axis=1)) < 0.01
    assert probabilities(model, forum[:1], precision="float32") == pytest.approx(
        exact[:1], abs=1e-5
    )


def test_a_processor_that_is_fast_only_at_int8_gets_exact_numbers(train_tiny, forum, monkeypatch):
    model = train_tiny()
    monkeypatch.setattr("torch.cpu.get_capabilities", lambda: {"avx512_vnni": True})

    automatic = probabilities(model, forum[:50], precision="auto")

    assert np.array_equal(automatic, probabilities(model, forum[:50], precision="float32"))


def test_an_interrupted_run_resumes_to_the_same_weights(train_tiny, monkeypatch):
    monkeypatch.setattr(trainer, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    steps, most = [], 40

    @contextmanager
    def display(description, total, unit):
        def advance(amount):
            steps.extend([amount] * (description == "Fine-tuning"))
            if len(steps) == most:
                raise KeyboardInterrupt

        yield advance

    with progress.shown_on(display):
        with pytest.raises(KeyboardInterrupt):
            train_tiny("broken")
        steps, most = [], None
        resumed, resumed_steps = train_tiny("broken"), len(steps)
        unbroken = train_tiny("whole")

    assert resumed.manifest["files"] == unbroken.manifest["files"]
    assert resumed_steps == len(steps) - resumed_steps - 39


def test_the_best_epoch_is_kept_and_patience_ends_the_run(tmp_path):
    network, losses, seen = torch.nn.Linear(1, 1), iter([3.0, 1.0, 2.0, 2.5, 0.0]), []

    def validation_loss():
        seen.append(network.weight.item())
        return next(losses)

    schedule = trainer.Schedule(epochs=5, learning_rate=0.1, batch_size=1, patience=2)
    training = trainer.Trainer(
        network,
        [[1]],
        lambda rows: network(torch.ones(1)).sum(),
        schedule,
        Device("cpu", bfloat16=False),
        0,
    )

    assert training.run("", tmp_path / "checkpoint", validation_loss) == 2
    assert network.weight.item() == seen[1]
    assert len(set(seen)) == 4


def test_pretraining_learns_the_domain_and_never_reads_a_scored_post(
    train_tiny, make_forum, write_posts, tiny_bert, tmp_path
):
    (tmp_path / "book.txt").write_text("The cell is a bond.\n\nWater is in the cell.\n")
    sources = [write_posts(make_forum(600)), tmp_path / "book.txt"]

    model = train_tiny(pretrain_on=sources, pretrain_epochs=10, text_field="text")

    split = model.manifest["split"]
    assert model.manifest["pretraining"]["left_out"] == split["validation"] + split["test"]
    assert model.manifest["pretraining"]["texts"] == split["training"] + 2
    ids = torch.tensor(Wordpieces(tiny_bert).encode([p["plain"] for p in make_forum(50, 1)], 64))
    before, after = (
        transformers.AutoModelForMaskedLM.from_pretrained(folder)(ids, labels=ids).loss.item()
        for folder in (tiny_bert, model.path / "domain")
    )
    assert after < before - 0.01


def test_the_masked_language_loss_is_transformers_own(tiny_bert):
    network = transformers.AutoModelForMaskedLM.from_pretrained(tiny_bert)
    tokenizer, ids = Wordpieces(tiny_bert).tokenizer, torch.randint(5, 50, (100, 60))
    shown = []
    network.register_forward_pre_hook(
        lambda _, a, k: shown.append(k["input_ids"]), with_kwargs=True
    )
    torch.manual_seed(1)
    chosen = torch.rand(ids.shape) < 0.15

    torch.manual_seed(1)
    loss = masked_language_loss(network, tokenizer, ids, ids > 0)

    expected = network(input_ids=shown[0], labels=torch.where(chosen, ids, -100)).loss
    assert loss.item() == pytest.approx(expected.item(), rel=1e-5)
    assert (shown[0] == tokenizer.mask_token_id).float().mean() == pytest.approx(0.12, abs=0.015)


def test_a_blend_leans_on_the_model_that_knows(train_tiny):
    model = train_tiny(blend=True, learning_rate=1e-9, epochs=1, refit=True)

    alone = model.json("metrics")["baselines"]["encoder"]["test"]
    assert lost_f1(model) > LEARNT
    assert alone["mcnemar"]["p"] < 0.001
    assert next(iter(emojikit.predict(model, [{"text": "stuck"}])))["prediction"] == "#lost"


def test_the_paper_preset_is_the_papers_recipe(train, make_forum, tiny_bert):
    model = train(make_forum(100), preset="paper", model=tiny_bert)

    used = model.json("model")["models"]["encoder"]
    expected = {
        "epochs": 3,
        "learning_rate": 2e-5,
        "batch_size": 16,
        "warm_up": 0,
        "pooling": "first",
    }
    assert {name: used[name] for name in expected} == expected
    likeliest = model.array("test/probabilities").argmax(axis=1)
    assert (model.array("test/predictions").argmax(axis=1) == likeliest).all()


def test_a_model_that_cannot_read_the_script_is_pointed_out(train, tiny_bert, caplog):
    posts = [{"text": f"今天很开心{chr(0x4E00 + n)}", "y": n % 2} for n in range(40)]

    train(posts, labels_from="field:y", model=tiny_bert, freeze=True)

    assert "xlm-roberta-base" in caplog.text


def test_a_folder_that_is_no_model_is_named(train_tiny, tmp_path):
    with pytest.raises(EmojikitError, match="cannot load the model"):
        train_tiny(model=tmp_path)


def test_no_emoji_becomes_unknown_or_takes_a_word_with_it(minilm):
    sequences = minilm.encode([f"happy{emoji}" for emoji in EMOJI], 64)

    assert minilm.unknown_share(sequences) == 0
    assert {ids[1] for ids in sequences} == {minilm.tokenizer.convert_tokens_to_ids("happy")}
    assert len({*map(tuple, sequences)}) == len(EMOJI)


@pytest.mark.parametrize(
    "options", [{"freeze": True}, {"freeze": True, "multi_label": True}, {"folds": 1, "epochs": 4}]
)
def test_a_pretrained_encoder_knows_words_that_training_never_showed(minilm, train, options):
    feelings = {"😊": "happy glad delighted cheerful", "😢": "sad miserable gloomy unhappy"}
    things = [
        "exam",
        "lecture",
        "lab",
        "essay",
        "quiz",
        "reading",
        "seminar",
        "project",
        "deadline",
        "grade",
    ]
    posts = [
        {"text": f"the {thing} made me {word} {emoji}"}
        for emoji, words in feelings.items()
        for word in words.split()
        for thing in things
    ]

    model = train(posts, labels_from="emoji", model=MINILM, **options)

    joyful, tearful = emojikit.predict(model, [{"text": "so joyful"}, {"text": "so depressed"}])
    assert joyful["probabilities"]["😊"] > 0.5 > tearful["probabilities"]["😊"]


def test_the_bilstm_learns_and_saves_no_word(train, make_forum, write_posts, forum):
    test = make_forum(200, seed=1)
    past = write_posts(make_forum(300, seed=2))

    model = train(make_forum(600), model="bilstm", folds=1, epochs=4, test=test, pretrain_on=past)

    assert lost_f1(model) > LEARNT
    assert probabilities(model, test) == pytest.approx(model.array("test/probabilities"), abs=1e-4)
    assert not any(b"membrane" in path.read_bytes() for path in (model.path / "bilstm").iterdir())


def test_the_bilstm_ignores_padding():
    network, ids = BilstmNetwork(9, 3), torch.tensor([[2, 3, 4, 5], [6, 7, 0, 0]])

    together, alone = network(ids, ids > 0), network(ids[1:, :2], ids[1:, :2] > 0)

    assert torch.allclose(together[1], alone[0], atol=1e-6)


@pytest.mark.parametrize(
    ("architecture", "settings"),
    [
        ("deberta", {"relative_attention": True, "pos_att_type": ["p2c", "c2p"]}),
        ("mobilebert", {"embedding_size": 16, "intra_bottleneck_size": 16}),
    ],
)
def test_unusual_encoders_pretrain_learn_and_predict_in_bfloat16(
    architecture, settings, tiny_bert, train, make_forum, tmp_path
):
    tokenizer, folder = transformers.AutoTokenizer.from_pretrained(tiny_bert), tmp_path / "encoder"
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(
        architecture, vocab_size=len(tokenizer), intermediate_size=64, **sizes, **settings
    )
    transformers.AutoModelForMaskedLM.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    (tmp_path / "book.txt").write_text("The cell is a bond.\nWater is in the cell.\n" * 20)

    options = {"model": folder, "folds": 1, "epochs": 1, "pretrain_on": tmp_path / "book.txt"}
    model = train(make_forum(100), precision="bfloat16", **options)

    exact, rounded = (
        probabilities(model, make_forum(9), precision=p) for p in ("float32", "bfloat16")
    )
    assert rounded == pytest.approx(exact, abs=0.05)
    with pytest.raises(emojikit.UsageError, match="built-in model"):
        emojikit.predict(model, make_forum(9), explain=True)
