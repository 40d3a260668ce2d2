from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import emojikit
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings


def read(source):
    return list(PostReader(source, ReadSettings()))


def test_the_callers_records_are_not_changed():
    records = [{"Tweet": "hi", "id": 1, "replies": [{"body": "ho"}]}]
    assert [post["text"] for post in emojikit.tokenize(records)] == ["hi", "ho"]
    assert records == [{"Tweet": "hi", "id": 1, "replies": [{"body": "ho"}]}]


@pytest.mark.parametrize("given_as", [lambda t: t, lambda t: t.to_dict("records"), pa.table])
def test_a_tables_gaps_dates_and_arrays_become_what_json_would_hold(given_as):
    table = pd.DataFrame(
        {
            "text": ["a", "b", None],
            "id": pd.array([1516510000000000001, None, 3], "Int64"),
            "created_at": pd.to_datetime(["2024-03-15 17:30+09:00", None, None]),
            "labels": [np.array(["x"]), None, None],
            "score": [0.5, np.nan, 1],
        }
    )
    assert read(given_as(table)) == [
        {
            "text": "a",
            "id": "1516510000000000001",
            "created_at": "2024-03-15T08:30:00Z",
            "labels": ["x"],
            "score": 0.5,
        },
        {"text": "b", "score": None},
    ]


def test_a_column_alone_is_the_texts_and_a_named_index_is_a_column():
    assert read(pd.Series(["hi"], pd.Index([7], name="id"))) == [{"id": "7", "text": "hi"}]


def test_odd_values_can_still_be_written():
    record = {"text": "cut \ud83d", 1: date(2024, 3, 15), "n": 10**30, "d": Decimal("1.5")}
    assert read([record]) == [
        {"text": "cut \ufffd", "1": "2024-03-15", "n": str(10**30), "d": "1.5"}
    ]


def test_the_hash_follows_the_records():
    def sha256(text):
        reader = PostReader([{"text": text}], ReadSettings())
        list(reader)
        return reader.inputs[0]["sha256"]

    assert sha256("ab") == sha256("".join(["a", "b"])) != sha256("ac")


def test_a_streams_table_keeps_long_ids():
    posts = [{"id": "1234567890123456789", "text": "a"}, {"id": "007", "text": "b"}]
    assert emojikit.tokenize(posts).dataframe()["id"].tolist() == [post["id"] for post in posts]


def test_of_two_columns_with_one_name_neither_is_lost():
    frame = pd.DataFrame([["hi", "ho"]], columns=["text", "text"])
    assert read(frame) == [{"text": "hi", "text_2": "ho"}]


def test_columns_on_two_levels_have_plain_names():
    frame = pd.DataFrame({("text", ""): ["hi"], ("age", "mean"): [30]})
    assert read(frame) == [{"text": "hi", "age.mean": 30}]


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"text": ["hi"]}, pd.to_datetime(["2024-03-15"])),
        pd.DataFrame({"text": ["hi"], "date": pd.array([date(2024, 3, 15)], "date32[pyarrow]")}),
    ],
)
def test_days_in_an_unnamed_index_or_of_arrows_type_are_dates(frame):
    assert read(frame)[0]["created_at"] == "2024-03-15T00:00:00Z"
