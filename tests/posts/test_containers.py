import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import sys
import tracemalloc
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest
from backports import zstd
from hypothesis import given
from hypothesis import strategies as st

from emojikit import EmojikitError
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings

POSTS = [
    {
        "id": "1234567890123456789",
        "created_at": "2014-01-02T08:30:00Z",
        "country": "NA",
        "text": 'a, "b"; c 😋',
    },
    {
        "id": "007",
        "created_at": "2014-03-15T00:00:00Z",
        "country": "GB",
        "text": "two\nlines\u2028café",
    },
    {"id": "3", "created_at": "2014-03-16T00:00:00Z", "country": "JP", "text": "null"},
]
JSONL = "".join(json.dumps(post, ensure_ascii=False) + "\n" for post in POSTS)


def table(delimiter=",", header=tuple(POSTS[0]), dates="%Y-%m-%dT%H:%M:%SZ"):
    rows = [
        [p["id"], datetime.fromisoformat(p["created_at"]).strftime(dates), p["country"], p["text"]]
        for p in POSTS
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *rows])
    return text.getvalue()


SAME_POSTS = {
    "plain.jsonl": JSONL,
    "windows.jsonl": "\ufeff" + JSONL.replace("\n", "\r\n\r\n"),
    "no-extension": JSONL.rstrip(),
    "array.json": json.dumps(POSTS),
    "indented.json": json.dumps(POSTS, indent=2),
    "from-jq.jsonl": "".join(json.dumps(post, indent=2) + "\n" for post in POSTS),
    "wrapped.json": json.dumps({"count": 3, "posts": POSTS}, indent=1),
    "keyed.json": json.dumps({post["id"]: post for post in POSTS}),
    "other-name.json": json.dumps({"data": {"total": 3, "reviews": POSTS}}),
    "pandas-columns.json": pd.DataFrame(POSTS).to_json(),
    "pandas-split.json": pd.DataFrame(POSTS).to_json(orient="split"),
    "a.parquet": pd.DataFrame(POSTS, index=[5, 1, 9]).to_parquet(),
    "dated.parquet.gz": gzip.compress(
        pd.DataFrame(POSTS)
        .assign(created_at=lambda t: pd.to_datetime(t.created_at).dt.tz_convert("Asia/Tokyo"))
        .to_parquet()
    ),
    "a.jsonl.gz": gzip.compress(JSONL.encode()),
    "a.jsonl.bz2": bz2.compress(JSONL.encode()),
    "a.csv.xz": lzma.compress(table().encode()),
    "misnamed.jsonl": gzip.compress(JSONL.encode()),
    "commas.csv": table(),
    "semicolons.csv": "\ufeffsep=;\r\n" + table(";"),
    "python-on-windows.csv": table().replace("\r\n", "\r\r\n"),
    "old-mac.csv": table().replace("\r\n", "\r"),
    "backslashes.csv": table().replace('""b""', '\\"b\\"'),
    "joined.csv": table() + "\ufeff" + ",".join(POSTS[0]) + "\r\n",
    "tabs.txt": table("\t"),
    "titled.csv": "Tweets\n\nSaved on Monday,,,\n" + table() + ",,,\n\n",
    "capitals.csv": table(header=("ID", "Created At", "COUNTRY", " Tweets ")),
    "day-first.csv": table(dates="%d/%m/%Y %H:%M"),
    "month-first.csv": table(dates="%m/%d/%y %I:%M %p"),
}


@pytest.mark.parametrize("name", SAME_POSTS)
def test_a_file_as_people_save_it_gives_the_same_posts(read, name):
    assert read(name, SAME_POSTS[name]) == POSTS


def test_reddits_long_window_zstd(read):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    assert read("RC_2014-03.zst", packer.compress(JSONL.encode()) + packer.flush()) == POSTS


def test_a_workbook_with_a_title_and_a_sheet_of_notes(read):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Posts")
    for row in ["Spring 2014"], [], list(POSTS[0]):
        sheet.append(row)
    for post in POSTS:
        moment = datetime.fromisoformat(post["created_at"][:-1])
        sheet.append(
            [3 if post["id"] == "3" else post["id"], moment, post["country"], post["text"]]
        )
    book.save(saved := io.BytesIO())

    assert read("book.xlsx", saved.getvalue()) == POSTS


def test_plain_text_is_a_post_a_line(read):
    lines = ["Great post, thanks", "[泪] message", '"quoted"\tand tabbed']
    assert read("posts.txt", "\r\n\r\n".join(lines)) == [{"text": line} for line in lines]


def test_an_unquoted_tsv_whose_posts_begin_with_quotation_marks(read):
    texts = ['"Hello" she said', '"never closed', 'closed late"', "plain"]
    rows = "".join(f"{number}\t{text}\n" for number, text in enumerate(texts))
    assert [post["text"] for post in read("posts.tsv", "id\ttext\n" + rows)] == texts


def test_text_that_a_spreadsheet_garbled_or_split_is_put_together_again(read):
    garbled = "won 🏆".encode().decode("mac_roman")
    assert read("a.csv", f"text,,id\n{garbled}, at last,1\n") == [
        {"text": "won 🏆, at last", "id": "1"}
    ]


def test_what_pythons_json_writes_is_read_exactly(read):
    line = '{"id": 123456789012345678901234567890, "text": "cut \\ud83d", "score": NaN}'
    expected = [{"id": "123456789012345678901234567890", "text": "cut \ufffd", "score": None}]
    assert read("a.jsonl", line) == read("a.json", f"[{line}]") == expected


def test_a_large_array_is_read_across_chunks(read):
    posts = [{"text": f"post {number} " + "😀" * 50} for number in range(5000)]
    assert read("a.json", json.dumps(posts, indent=1)) == posts


@pytest.mark.parametrize("encoding", ["utf-16", "gb18030"])
def test_another_encoding_is_refused_by_name_and_read_on_request(read, encoding):
    with pytest.raises(EmojikitError, match=r"(?s)a\.csv:\d.*UTF-8.*--encoding"):
        read("a.csv", table().encode(encoding))
    assert read("a.csv", table().encode(encoding), encoding=encoding) == POSTS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', r"a\.jsonl:3: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n[1]\n', r"a\.jsonl:2: expected a JSON object"),
        ("a.jsonl", b'{"text": "a"}\n{"text": "\xca"}', r"a\.jsonl:2: the byte 0xCA is not UTF-8"),
        ("a.jsonl", '{"text":' + "[" * 10_000 + "]" * 10_000 + "}", "nested too deeply"),
        ("a.json", '[\n{"text": "a"},\n{"text": "b"}', "truncated"),
        ("a.csv", 'id,text\n1,"a\nb"\n2,c,d\n', r"a\.csv:4: the row has 3 cells"),
        ("a.csv", 'id,text\n1,"never closed\n2,b\n', r"a\.csv:2: the quotation marks"),
        ("a.csv", "no,kind,words\n1,comment,a\n2,reply,b\n", "no, kind, words"),
        ("a.csv", "id,words\n1,a\n", r"(?s)a\.csv:1: .*id, words.*--text-field"),
        ("a.csv", "created_at,text\n01/02/2024,a\n", r"(?s)a\.csv:2: .*--date-order"),
        ("a.jsonl.gz", gzip.compress(JSONL.encode())[:-12], "truncated"),
        ("a.jsonl.zst", zstd.compress(JSONL.encode())[:-12], "truncated"),
        ("a.jsonl.bz2", bz2.compress(JSONL.encode())[:-12], "truncated"),
        ("saved", "\n<!DOCTYPE html>\n<title>Log in</title>", "is a web page"),
        ("a.tar.gz", gzip.compress(b"a.jsonl".ljust(257, b"\0") + b"ustar\0"), "tar archive"),
        ("a.parquet", SAME_POSTS["a.parquet"][:-20], "damaged Parquet"),
        ("a.zip", b"PK\x03\x04 and nothing", "damaged zip"),
        ("a.jsonl", '{"text":"a","x":' + "[" * 300 + "]" * 300 + "}", r"a\.jsonl:1: .*too deeply"),
        ("a.csv", ",id,words\n0,1,a\n1,2,b\n", "column_1, id, words"),
        ("a.xlsx", b"PK\x03\x04 and nothing", "cannot be read as a spreadsheet"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_is_named_with_its_line_and_cause(read, name, content, message):
    with pytest.raises(EmojikitError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "head", "bad", "tail"),
    [
        ("a.jsonl", b'{"text": "a"}\r\n', b'{"te\xff\r\n{"other": 1}\r\n', b'{"text": "b"}'),
        ("a.csv", b"id,text\n1,a\n", b"2,x\xca\n3,x,y\n", b"4,b\n"),
    ],
)
def test_bad_lines_are_set_aside_verbatim(read, tmp_path, name, head, bad, tail):
    posts = read(name, head + bad + tail, bad_lines=tmp_path / "bad")
    assert [post["text"] for post in posts] == ["a", "b"]
    assert (tmp_path / "bad").read_bytes() == bad


KEYS = """
    text id id_str user data meta includes content account uri record author post reason body
    subreddit created_utc link_id headAnnotations annotationsData view participants message
    discussion userid post_stream posts cooked topic_id 微博正文 created_at coordinates lat lon
    country lang role
"""
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=8)
    ),
    max_leaves=12,
)


def assert_read_or_refused(source):
    try:
        posts = list(PostReader(source, ReadSettings()))
    except EmojikitError as error:
        posts = [{"text": error.message}]
    assert all(isinstance(post["text"], str) for post in posts)


@given(st.dictionaries(st.sampled_from(KEYS.split()), values, max_size=10))
def test_any_record_is_read_or_refused(record):
    assert_read_or_refused([record])


@given(
    st.lists(
        st.sampled_from(
            [
                b"text",
                b"id",
                b",",
                b"\t",
                b'"',
                b"\n",
                b"\r",
                b"{",
                b"}",
                b"[",
                b"]",
                b":",
                b" ",
                b"\xff",
                b"\0",
                b"1",
            ]
        )
    ),
    st.sampled_from(["csv", "json", "txt"]),
)
def test_any_file_is_read_or_refused(tmp_path_factory, pieces, suffix):
    path = tmp_path_factory.getbasetemp() / f"fuzzed.{suffix}"
    path.write_bytes(b"".join(pieces))
    assert_read_or_refused(path)


def test_a_table_needs_no_text_where_the_step_needs_none(tmp_path):
    (tmp_path / "a.csv").write_text("prediction,labels\na,b\n")
    reader = PostReader(tmp_path / "a.csv", ReadSettings(), instead_of_text="prediction")
    assert list(reader) == [{"prediction": "a", "labels": "b"}]


def test_ids_still_join_after_pandas_saved_a_column_with_gaps(read):
    saved = pd.DataFrame({"id": [7, 8], "parent": [None, 7], "text": ["Why?", "Because."]}).to_csv()
    question, answer = read("forum.csv", saved)
    assert answer["parent"] == question["id"] == "7"


def test_a_table_without_a_header_says_so_and_how_to_read_it(read):
    rows = "1,2024-03-01,what a lovely day it is 😀\n2,2024-03-02,text\n"
    with pytest.raises(EmojikitError, match=r"(?s)no header.*--header c1,c2,text"):
        read("a.csv", rows.replace("text", "fine"))

    posts = read("a.csv", rows, header=("id", "date", "text"))

    assert [(post["id"], post["created_at"][:10], post["text"][-1]) for post in posts] == [
        ("1", "2024-03-01", "😀"),
        ("2", "2024-03-02", "t"),
    ]


def test_an_emoji_that_r_saved_as_two_halves_is_whole_again(read):
    assert read("a.csv", b"id,text\n1,ha \xed\xa0\xbd\xed\xb8\x82\n")[0]["text"] == "ha 😂"


def test_a_post_cut_at_an_unquoted_line_break_is_counted_and_explained(reader_of):
    reader = reader_of("a.csv", "id,text\n1,first line\nsecond line\n2,fine\n")
    assert (len(list(reader)), reader.counts.dropped) == (2, {"without text": 1})
    assert "line break" in reader.counts.sentences()[-1]


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_large_table_is_cut_only_between_rows(reader_of, delimiter):
    texts = [f'"{number}"\n{delimiter}"\n' * 9 + "😀" for number in range(12_000)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    reader = reader_of("a.csv", text.getvalue() + f'last{delimiter}a 5" nail\n')

    assert [post["text"] for post in reader] == [*texts, 'a 5" nail']
    assert reader.where.endswith(f":{2 + 19 * len(texts)}")


def test_a_later_block_keeps_the_order_of_dates_that_the_first_showed(read):
    rows = "25/01/2024,a\n" + f"01/02/2024,{'b' * 200}\n" * 6000
    assert read("a.csv", "date,text\n" + rows)[-1]["created_at"] == "2024-02-01T00:00:00Z"


MANY = [{"id": str(n), "text": f'post {n} }},{{"id" ' + "x" * 900} for n in range(6000)]
LARGE_DOCUMENTS = {
    "array": MANY,
    "wrapped": {"count": 6000, "posts": MANY, "next": None},
    "deep": {"data": {"items": MANY[:10], "list": MANY[10:]}},
    "pages": {"results": [{"comments": MANY[:5500]}, {"comments": MANY[5500:]}]},
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("shape", LARGE_DOCUMENTS)
def test_a_large_document_gives_every_post_once(read, shape, indent):
    assert read("a.json", json.dumps(LARGE_DOCUMENTS[shape], indent=indent)) == MANY


def test_a_large_document_that_stops_early_is_refused(read):
    with pytest.raises(EmojikitError, match=r"truncated|not valid JSON"):
        read("a.json", json.dumps({"posts": MANY})[:-2])


def test_memory_does_not_grow_with_a_wrapped_list_on_one_line(reader_of):
    reader = reader_of("a.json", json.dumps({"posts": MANY * 8}), workers=1)  # 45 MB
    tracemalloc.start()
    count = sum(reader.map(len))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < 35e6) == (48_000, True)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory from /proc")
@pytest.mark.parametrize("stray", ["Z1048576", "XFD1048576"])
def test_a_stray_cell_far_from_the_table_takes_no_memory(tmp_path, stray):
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active.append(["hi"])
    book.active[stray] = "x"
    book.save(tmp_path / "a.xlsx")
    program = (
        "from emojikit.posts.reader import PostReader, ReadSettings\n"
        "print(list(PostReader('a.xlsx', ReadSettings())))\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)

    posts, kilobytes = ran.stdout.decode().splitlines()
    assert (posts, int(kilobytes) < 200_000) == ("[{'text': 'hi'}]", True)


def test_a_table_may_start_in_any_column_of_its_sheet(read):
    book = openpyxl.Workbook()
    book.active["C3"], book.active["D3"] = "id", "text"
    book.active["C4"], book.active["D4"] = 1, "'@ada hi"
    book.save(saved := io.BytesIO())
    assert read("a.xlsx", saved.getvalue()) == [{"id": "1", "text": "@ada hi"}]


def test_a_workbook_is_not_taken_for_an_archive_whatever_its_name(read):
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active.append(["hi"])
    book.save(saved := io.BytesIO())
    assert zipfile.is_zipfile(saved)
    assert read("download", saved.getvalue()) == [{"text": "hi"}]


def test_a_sources_header_is_found_under_a_title_as_wide_as_it(read, fixtures):
    table = (fixtures / "cases/exports/piazza-csv.csv").read_text("utf-8")
    title = ",".join(f"note {number}" for number in range(11))
    assert read("a.csv", f"{title}\n{table}") == read("a.csv", table)


def test_the_columns_of_predictions_are_known_in_any_letter_case(tmp_path):
    (tmp_path / "a.csv").write_text("TEXT,LABELS,PREDICTION\nhi,a,b\n")
    reader = PostReader(tmp_path / "a.csv", ReadSettings(), instead_of_text="prediction")
    assert list(reader) == [{"text": "hi", "labels": "a", "prediction": "b"}]


@pytest.mark.parametrize(
    ("table", "countries"),
    [
        ('"text","country"\n"a",NA\nNA,"US"\n"b\nc","NA"\n', [None, "NA"]),
        ("text,country,age\na,NA,NA\nNA,US,3\n", [None]),
        ("text,country,age\na,nan,nan\nnan,US,3\nb,NA,3\n", [None, "NA"]),
    ],
)
def test_a_gap_as_r_or_pandas_writes_it_is_no_post_and_no_country(reader_of, table, countries):
    reader = reader_of("posts.csv", table)
    assert [post.get("country") for post in reader] == countries
    assert reader.counts.dropped == {"without text": 1}


def test_na_is_kept_where_nothing_shows_it_to_be_a_gap(reader_of):
    reader = reader_of("posts.csv", "text,country,continent\nNA,NA,AF\nnan,CA,NA\n")
    assert [list(post.values()) for post in reader] == [["NA", "NA", "AF"], ["nan", "CA", "NA"]]
    assert "read as Namibia in 1 post" in " ".join(reader.counts.sentences())


def test_a_gap_is_no_language_role_title_channel_or_author(read):
    table = "text,lang,role,title,channel,author,thread\nhi,NA,NA,nan,<NA>,#N/A,1e+05\n"
    assert read("posts.csv", table) == [{"text": "hi", "thread": "100000"}]


def test_rs_gaps_make_no_group(read):
    posts = read("posts.csv", '"text","region"\n"a",NA\n"b","NA"\n')
    assert [post["region"] for post in posts] == ["", "NA"]


def test_rs_row_names_need_no_heading(read):
    posts = read("posts.tsv", '"text"\t"author"\n"1"\t"hi"\t"ann"\n"2"\t"ho"\t"bo"\n')
    assert [(post["text"], post["author"]) for post in posts] == [("hi", "ann"), ("ho", "bo")]


def test_the_rows_that_describe_qualtrics_questions_are_no_posts(read):
    table = (
        "start_date,end_date,recorded_date,Q1\n\nStart Date,End Date,Recorded Date,Your text?\n"
        '"{""ImportId"":""startDate"",""timeZone"":""America/Denver""}",{},{},{}\n'
        "2024-03-25 10:00:00,2024-03-25 10:02:00,2024-03-25 10:02:01,hi 😂\n"
    )
    [post] = read("survey.csv", table, text_field="Q1")
    assert (post["text"], post["created_at"]) == ("hi 😂", "2024-03-25T16:02:01Z")


def test_a_forms_questions_are_a_header_although_they_are_sentences(read):
    table = "Timestamp,What did you last text?\n3/25/2024 15:04:05,see you there at six\n"
    with pytest.raises(EmojikitError, match="which may be 'What did you last text"):
        read("form.csv", table)
