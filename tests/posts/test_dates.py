import pytest
from hypothesis import given
from hypothesis import strategies as st

from emojikit import EmojikitError
from emojikit.posts.dates import utc_timestamp, utc_timestamps, zone_named


@pytest.mark.parametrize(
    "spelling",
    [
        "2014-03-15T08:30:00Z",
        "2014-03-15 08:30",
        "2014-03-15T08:30:00.999Z",
        "2014-03-15T16:30:00+08:00",
        "Sat Mar 15 08:30:00 +0000 2014",
        "Sat, 15 Mar 2014 04:30:00 EDT",
        "2014-03-15 08:30:00 UTC",
        "2014/03/15 9:30:00 AM GMT+1",
        "2014/03/15 3:30:00 AM GMT-5",
        "2014/03/15 2:00:00 p. m. GMT+5:30",
        "2014/03/15 10:30:00 AM EET",
        "2014-03-15 16:30:00 UTC+8",
        "15/03/2014 05:30:00 UTC−03:00",
        "Sat Mar 15 2014 09:30:00 GMT+0100 (Central European Standard Time)",
        "2014-03-15T09:30:00+01:00[Europe/Paris]",
        "15.03.2014 08:30 Uhr",
        1394872200,
        "1394872200000",
        1394872200.5,
        "41713.354166667",
        "15/03/2014 08:30",
        "3/15/14 8:30 AM",
        "15.3.2014 08:30",
        "March 15, 2014 8:30am",
        "2014/3/15 8:30",
        "2014年3月15日 08:30",
        "2014年03月15日 星期六 08:30",
        "2014年 03月 15日(土曜日) 08:30",
        "2014年3月15日 上午8:30",
        "2014년 3월 15일 오전 8:30",
        {"$date": {"$numberLong": "1394872200000"}},
        1394872200000000,
        "２０１４-０３-１５ ０８:３０",
    ],
)
def test_spellings_of_one_moment(spelling):
    assert utc_timestamp(spelling) == "2014-03-15T08:30:00Z"


@pytest.mark.parametrize(
    "spelling",
    [
        "01月22日 16:35",
        "yesterday",
        "2014-02-30",
        "Apr 24 20",
        "March 2014",
        "08:30",
        "15 Mar 2014 08:30 CST",
        "12",
    ],
)
def test_what_is_no_whole_date_is_not_guessed(spelling):
    assert utc_timestamp(spelling) is None


def test_an_ambiguous_date_needs_its_order():
    with pytest.raises(EmojikitError, match="--date-order"):
        utc_timestamp("01/02/2024")
    assert [utc_timestamp("01/02/2024", order)[:10] for order in ("dmy", "mdy")] == [
        "2024-02-01",
        "2024-01-02",
    ]


def test_the_afternoon_in_chinese_and_english():
    spellings = "2014年3月15日 下午3:05", "3/15/2014 3:05 p.m.", "15/3/2014, 15:05"
    assert set(map(utc_timestamp, spellings)) == {"2014-03-15T15:05:00Z"}


@given(
    st.lists(st.datetimes().filter(lambda moment: moment.year > 1000), min_size=1, max_size=3),
    st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%G-W%V-%u"]),
    st.sampled_from(["", "T%H", " %H:%M", "T%H:%M:%S", "T%H%M%S", " %H:%M:%S.%f"]),
    st.sampled_from(["", "Z", "+00:00", "+08:00"]),
)
def test_a_whole_column_is_read_as_its_dates_are_one_by_one(moments, day, clock, zone):
    column = [moment.strftime(day + clock + zone * bool(clock)) for moment in moments]
    assert utc_timestamps(column) in (None, list(map(utc_timestamp, column)))


@pytest.mark.parametrize("column", [[1394872200, "1394872200.9"], ["1394872200000", 1394872200999]])
def test_a_column_of_unix_times(column):
    assert utc_timestamps(column) == ["2014-03-15T08:30:00Z"] * 2


def test_a_zone_moves_a_spreadsheets_moment_but_not_a_bare_day():
    stamps = [utc_timestamp(value, zone=zone_named("+08")) for value in (41713.6875, "2014/3/15")]
    assert stamps == ["2014-03-15T08:30:00Z", "2014-03-15T00:00:00Z"]
