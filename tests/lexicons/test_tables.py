import pytest

from emojikit.lexicons.formats import read_lexicon
from emojikit.runtime.errors import EmojikitError

EXPECTED = {"wet": ("rain", "fog", "none"), "cold": ("fog", "snow")}
PAIRS = "rain,wet\nfog,wet\nnone,wet\nfog,cold\nsnow,cold\n"
MARKS = "rain,X,\nfog,X,X\nnone,X,\nsnow,,X\n"


@pytest.mark.parametrize(
    "text",
    [
        "Entry,wet,cold\nrain,x,\nfog,X,x\nnone,x\nsnow,,x",
        ",wet,cold\nrain,1,0\nfog,1,1\nnone,1,0\nsnow,0,1",
        ",word,wet,cold\n0,rain,TRUE,FALSE\n1,fog,TRUE,TRUE\n2,none,TRUE,NA\n3,snow,NA,TRUE",
        "wet,cold,DicTerm\nX,,rain\nX,X,fog\nX,,none\n,X,snow",
        "DicTerm,wet,cold,notes\nrain,X,,check\nfog,X,X,\nnone,X,,\nsnow,,X,",
        "My words,,\n,,\nDicTerm,wet,cold\n" + MARKS + ",,\n",
        "term,category\n" + PAIRS,
        "english,kind\n" + PAIRS,
        PAIRS,
        "Category, Word\nwet, rain\nWet, fog\nwet., none\nｃｏｌｄ, fog\ncold, snow",
        "id,term,category\n1,rain,wet\n2,fog,wet\n3,none,wet\n4,fog,cold\n5,snow,cold",
        "term,category\nrain,wet\nfog,wet\nterm,category\nnone,wet\nfog,cold\nsnow,cold",
        "rain,wet,1\nrain,cold,0\nfog,wet,1\nfog,cold,1\nnone,wet,1\nsnow,wet,0\nsnow,cold,1",
        "wet,cold\nrain,fog\nfog,snow\nnone,",
        "wet,cold\nrain,\nfog,fog\n,snow\nnone,",
        "cold,fog,snow\nwet,rain,fog,none",
    ],
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_layouts_as_people_save_them(read, text, delimiter):
    assert read("words.csv", text.replace(",", delimiter)).categories == EXPECTED


def test_only_the_sign_of_a_weight_counts(read, caplog):
    lexicon = read("a.dicx", "DicTerm;wet;cold\nrain;0,5;0\nsun;-1;\nsnow;1;2")

    assert lexicon.categories == {"wet": ("rain", "snow"), "cold": ("snow",)}
    assert lexicon.skipped == {"negative weight": 1}
    assert caplog.text.count("weights are not used") == 1


def test_patterns_that_are_no_prefix_are_counted(read):
    terms = ["*fall", "r*n", "rain *", "/rain(s|y)/", "rain*", "*_*"]

    lexicon = read("a.dicx", "DicTerm,wet\n" + "".join(f"{term},X\n" for term in terms))

    assert lexicon.categories == {"wet": ("rain*", "*_*")}
    assert lexicon.skipped == {"wildcard not at the end of a word": 3, "regular expression": 1}


def test_a_table_that_reads_both_ways_says_which_was_taken(read, caplog):
    lexicon = read("a.csv", "wet,cold\nrain,snow\nfog,ice")

    assert lexicon.categories == {"wet": ("rain", "fog"), "cold": ("snow", "ice")}
    assert "one category a column, the first named 'wet'" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("DicTerm,wet\nrain,X\nfog,maybe", "a.csv:3: 'maybe' is neither X nor a number"),
        ("DicTerm,wet\nrain,X\nwell, well,X", "a.csv:3: 'X' is under no category's name"),
        ('DicTerm,wet\n"rain,X\nfog,X\n', "a.csv:2: a quotation mark is not closed"),
        (MARKS, "a.csv:1: the categories have no names"),
        ("wet,cold\nX,\nX,X\n,X", "a.csv:1: there is no column of terms"),
        ("term\nrain\nfog", "a.csv:1: cannot tell which column has the categories"),
        ("a,b,c\nrain,wet,one\nfog,wet,two\nmist,wet,six", "column 2 repeats itself"),
        ("", "a.csv: no usable entry"),
    ],
)
def test_errors_name_the_line_and_the_cause(read, text, message):
    with pytest.raises(EmojikitError, match=message):
        read("a.csv", text)


@pytest.mark.parametrize("heading", ["term,category,weight\n", ""])
def test_a_word_whose_weight_is_left_empty_is_kept(tmp_path, heading):
    rows = "nice,good,1.5\nlove,good,\nfine,good,2\nmad,bad,1\ncalm,bad,0\nsad,bad,1\n"
    (tmp_path / "words.csv").write_text(heading + rows)

    assert read_lexicon(tmp_path / "words.csv").categories == {
        "good": ("nice", "love", "fine"),
        "bad": ("mad", "sad"),
    }
