import csv

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from emojikit.lexicons.formats import read_lexicon
from emojikit.runtime.errors import EmojikitError

WEATHER = [
    ("weather", ("drizzl*", "sunny", "雨")),
    ("wet", ("drizzl*", "puddle", "雨")),
    ("mood", ("sunny", "under a cloud", "well, well", "null", "naïve")),
]
FILES = [
    "weather.dic",
    "weather.dicx",
    "weather.yaml",
    "weather_long.csv",
    "weather_poster.csv",
    "weather_empath.tsv",
]


def sample(fixtures, name):
    return (fixtures / "lexicons" / name).read_text("utf-8")


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig"])
def test_every_format_gives_the_same_lexicon(fixtures, read, caplog, name, line_end, saved_as):
    lexicon = read(name, sample(fixtures, name).replace("\n", line_end), saved_as)

    assert list(lexicon.categories.items()) == WEATHER
    assert (lexicon.name, lexicon.skipped, lexicon.builtin) == (name, {}, False)
    assert not caplog.messages


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-16", "gb18030"])
def test_another_encoding_is_refused_until_it_is_named(fixtures, read, name, encoding):
    text = sample(fixtures, name)

    with pytest.raises(EmojikitError, match="--encoding"):
        read(name, text, encoding)
    assert list(read(name, text, encoding, encoding=encoding).categories.items()) == WEATHER


def test_a_dic_is_known_by_its_content(fixtures, read):
    assert read("mine.txt", sample(fixtures, "weather.dic")).categories == dict(WEATHER)


@pytest.mark.parametrize("name", ["weather.dicx", "weather_long.csv", "weather_poster.csv"])
@pytest.mark.filterwarnings("error")
def test_a_workbook_reads_as_its_csv(fixtures, tmp_path, name):
    workbook = openpyxl.Workbook()
    for row in csv.reader(sample(fixtures, name).splitlines()):
        workbook.active.append([cell or None for cell in row])
    workbook.create_sheet("blank")
    notes = workbook.create_sheet("notes")
    notes.append(["not for the eye"])
    notes.sheet_state = "hidden"
    workbook.save(tmp_path / "words.xlsx")

    assert read_lexicon(tmp_path / "words.xlsx").categories == dict(WEATHER)

    workbook["blank"].append(["no longer"])
    workbook.save(tmp_path / "words.xlsx")
    with pytest.raises(EmojikitError, match="several sheets hold data: Sheet, blank"):
        read_lexicon(tmp_path / "words.xlsx")


def test_a_missing_file_and_an_unknown_encoding_are_named(tmp_path, read):
    with pytest.raises(EmojikitError, match=r"cannot read .*gone\.dic"):
        read_lexicon(tmp_path / "gone.dic")
    with pytest.raises(EmojikitError, match="'utf-9' is not a text encoding"):
        read("a.csv", "a,b", encoding="utf-9")


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Negate: [no, null, 010]", ("no", "null", "010")),
        ("Negate: no, never, not at all", ("no", "never", "not at all")),
        ("Negate: [不，没有、别]", ("不", "没有", "别")),
        ("Negate: [no]\nNEGATE: [no, never]", ("no", "never")),
    ],
)
def test_yaml_lists_as_people_type_them(read, text, entries):
    assert read("words.yml", text).categories == {"Negate": entries}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Joy: glad happy", "one phrase or several words"),
        ("Joy:\n  - glad\n  - #blessed", "entry 2 of Joy is not a word"),
        ("Affect:\n  Joy: [glad]", "Affect holds categories"),
        ("- glad", "not a set of named word lists"),
        ("Joy: [glad]\nJoy: [happy]", r"words\.yaml:2: 'Joy' is given twice"),
    ],
)
def test_ambiguous_yaml_is_refused(read, text, cause):
    with pytest.raises(EmojikitError, match=cause):
        read("words.yaml", text)


@pytest.mark.parametrize(
    ("name", "categories", "terms"),
    [
        ("mfd/j-mfd_2018r1.dic", 11, 714),
        ("mfd/mfd1_en.dic", 11, 324),
        ("mfd/mfd1_en_variant.dic", 11, 324),
        ("mfd/c-mfd2_zh.csv", 12, 5704),
        ("mfd/c-mfd2_zh_converted.dic", 12, 5704),
    ],
)
def test_published_dictionaries_have_their_documented_size(shared_data, name, categories, terms):
    lexicon = read_lexicon(shared_data / "lexicons" / name)

    assert len(lexicon.categories) == categories
    assert len(set().union(*lexicon.categories.values())) == terms
    assert lexicon.skipped == {}


def test_published_dictionaries_agree_with_a_plain_split(shared_data):
    folder = shared_data / "lexicons"
    _, header, body = (folder / "mfd/mfd2_en.dic").read_text("utf-8").split("%")
    names = dict(line.split("\t") for line in header.strip().splitlines())
    pairs = [line.split("\t") for line in body.strip().splitlines()]
    lines = (folder / "empath_categories.tsv").read_text("utf-8").splitlines()
    lists = [line.replace("_", " ").split("\t") for line in lines]

    mfd = read_lexicon(folder / "mfd/mfd2_en.dic").categories
    empath = read_lexicon(folder / "empath_categories.tsv").categories

    assert {(term, name) for name in mfd for term in mfd[name]} == {
        (term.strip(), names[number]) for term, number in pairs
    }
    assert [set(words) for words in empath.values()] == [set(row[1:]) - {""} for row in lists]


PIECES = [
    *"%\n\n\n\t\t,,;\"' *()<>/:[]{}-#&!|\0\ufeff１²雨xX012",
    *["%\n1\ta\n%\n", "DicTerm", "term", "category", "weight", "rain", "0.5", "a: ", "- "],
]
CELLS = st.sampled_from(["", "", "x", "1", "-1", "a", "b", "term", "category", "DicTerm", "id"])
CONTENTS = st.one_of(
    st.binary(max_size=40),
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join).map(str.encode),
    st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=6).map("\n".join).map(str.encode),
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(content=CONTENTS)
def test_any_file_loads_or_is_refused_by_name(tmp_path, content):
    for suffix in ["dic", "csv", "yaml", "xlsx"]:
        path = tmp_path / f"any.{suffix}"
        path.write_bytes(content)
        try:
            categories = read_lexicon(path).categories
        except EmojikitError as error:
            message = error.message
        else:
            assert any(categories.values())
            assert all(name and all(entries) for name, entries in categories.items())
            continue
        assert path.name in message
