import pytest


@pytest.fixture
def said(reader_of):
    def sentences(name, content, **settings):
        reader = reader_of(name, content, **settings)
        list(reader)
        return reader.counts.sentences()

    return sentences


def test_the_columns_that_were_taken_are_named(said):
    assert said("a.csv", "Comment,user,date\nhi,ana,2024-03-15\n") == [
        "Took the text from “Comment”, the author from “user” and the date from “date”."
    ]


def test_a_likely_column_that_was_not_used_is_named_with_its_option(said):
    table = "text,Written by,seen,story\nhi,ana,2024-03-15,a much longer run of words\n"
    first, *others = said("a.csv", table)

    assert first == "Took the text from “text”, and found no author or date."
    assert sorted(sentence.partition(" add ")[2] for sentence in others) == [
        "--field 'author=Written by'.",
        "--field created_at=seen.",
        "--text-field story.",
    ]


def test_a_source_is_named(said, fixtures):
    content = (fixtures / "exports/canvas.json").read_bytes()
    assert said("a.json", content) == ["The input was read as an export from Canvas."]


def test_nothing_is_said_of_posts_that_left_nothing_to_choose(said):
    assert said("a.jsonl", '{"text": "hi", "author": "ana", "likes": 3}') == []


def test_repairs_and_unread_dates_are_counted(said):
    rows = "yesterday,a<br>b\n2024-03-15,<U+0001F602>\n2024-03-15,ðŸ˜‚\n2024-03-15,x &amp; y\n"
    sentences = " ".join(said("a.csv", "date,text\n" + rows))
    for part in "decoded in 1 post", "mended in 1 post", "text in 2 posts", "1 date, such as “yest":
        assert part in sentences


def test_plain_lines_and_skipped_titles_are_mentioned(said):
    assert said("a.txt", "one\ntwo\n")[0].startswith("Read 2 lines of plain text")
    assert said("a.csv", "My posts\n\nid,text\n1,a\n")[-1] == "Skipped 1 row above the header."
