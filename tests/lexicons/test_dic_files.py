import pytest

from emojikit.runtime.errors import EmojikitError

HEADER = "%\n1\tweather\n2\twet\n%\n"


@pytest.mark.parametrize(
    ("line", "term"),
    [
        ("rain*\t\t\t01 02", "rain*"),
        ("rain*      \t1\t\t2   \t", "rain*"),
        ("rain* 1\t2", "rain*"),
        ("rain＊\u30001\u30002", "rain*"),
        ("  april showers   1 2", "april showers"),
        ("catch 22\t1\t2", "catch 22"),
        ("24 1 2", "24"),
        ("rain\t1\t1\nrain\t2", "rain"),
        ('"rain, rain"\t1\t2', "rain, rain"),
        ("(:\t1\t2", "(:"),
        (":-*\t1\t2", ":-*"),
        ("%\t1\t2", "%"),
    ],
)
def test_a_term_ends_where_its_ids_begin(read, line, term):
    assert read("a.dic", HEADER + line).categories == {"weather": (term,), "wet": (term,)}


def test_headers_may_be_nested_labelled_and_padded(read):
    text = "%\t\t\n\t\n30\taffect (Affect)\n\t031   posemo (Positive Emotions)\t\n%\t\nglad\t31\n"

    assert read("a.dic", text).categories == {"affect": (), "posemo": ("glad",)}


def test_a_label_stays_where_it_alone_tells_categories_apart(read):
    lexicon = read("a.dic", "%\n1\tblame (self)\n2\tblame (other)\n%\noops\t1\nyou\t2")

    assert lexicon.categories == {"blame (self)": ("oops",), "blame (other)": ("you",)}


@pytest.mark.parametrize("gap", ["\t", " "])
def test_conditions_are_skipped_and_plain_ids_kept(read, gap):
    lines = ["shower→(1 2)2/1→<of>2/1→1", "pour→(01 2)2", "(did not) shine→2", "(2) shine*→2"]

    lexicon = read("a.dic", HEADER + "\n".join(lines).replace("→", gap))

    assert lexicon.categories == {"weather": ("shower",), "wet": ()}
    assert lexicon.skipped == {"conditional": 4}


def test_slips_are_counted_and_reported_with_their_line(read, caplog):
    lexicon = read("a.dic", "My words\n" + HEADER + "rain\t1\t7\nfog\t8\nhail\n*\t1\n")

    assert lexicon.categories == {"weather": ("rain",), "wet": ()}
    assert lexicon.skipped == {"id not in the header": 2, "no category": 1, "no word": 1}
    assert "a.dic:1: ignored the text before" in caplog.text
    assert "a.dic:6: skipped '7' and 1 more (id not in the header)" in caplog.text
    assert "a.dic:8: skipped 'hail'" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("%\n1\tweather\nrain\t1\n", "a.dic:1: the categories are not between two % lines"),
        ("%\nweather\n%\n", "a.dic:2: 'weather' is not an id and a name"),
        ("%\n1\ta\n01\tb\n%\n", "a.dic:3: id 1 is both 'a' and 'b'"),
        (HEADER + "rain\twet", "a.dic:5: 'wet' is not a category id"),
        (HEADER, "a.dic: no usable entry"),
    ],
)
def test_errors_name_the_line_and_the_cause(read, text, message):
    with pytest.raises(EmojikitError, match=message):
        read("a.dic", text)
