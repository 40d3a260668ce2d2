import pytest

from emojikit.corpus.geography import country_of

BY_LOCATION = {
    "GB": ["London", "Reading, UK", "Scotland"],
    "CA": ["London, Ontario", "Toronto, ON", "Toronto, CA"],
    "US": [
        "Paris, TX",
        "London, Kentucky",
        "Atlanta, Georgia",
        "Austin Texas",
        "Los Angeles, CA",
        "USA 🇺🇸",
        "new mexico",
        "海外 美国",
    ],
    "GE": ["Tbilisi, Georgia"],
    "TT": ["Trinidad & Tobago"],
    "CN": ["广东 深圳", "北京市朝阳区", "IP属地：广东", "内蒙古自治区", "大连·南坨子"],
    "HK": ["香港 九龙城区", "中国香港"],
    "JP": ["東京都渋谷区", "京都府", "日本·东京"],
    None: [
        "海外",
        "其他",
        "海外 其他",
        "Georgia",
        "Cambridge",
        "Birmingham",
        "Reading",
        "Toronto / London",
        "your heart, IN",
        "not in France",
        "us",
        "CA",
        "北京路",
        "Earth",
    ],
}


@pytest.mark.parametrize(
    ("location", "country"), [(place, c) for c, places in BY_LOCATION.items() for place in places]
)
def test_a_location_gives_a_country_only_beyond_doubt(location, country):
    assert country_of({"location": location}) == country


@pytest.mark.parametrize(
    ("point", "country"),
    [
        ([-83.0458, 42.3314], "US"),  # Detroit
        ([-83.0364, 42.3149], "CA"),  # Windsor, across the river
        ([7.7521, 48.5734], "FR"),  # Strasbourg
        ([7.8156, 48.5725], "DE"),  # Kehl
        ([105.85, 21.03], "VN"),  # Hanoi, which shares Bangkok's time zone
        ([104.85, 15.24], "TH"),
        ([21.1655, 42.6629], "XK"),  # Pristina, which shares Belgrade's
        ([21.8958, 43.3209], "RS"),  # Niš
        ([87.6, 43.8], "CN"),  # Ürümqi, in two zones
        ([0.0, 0.0], None),
        ([42.3, -183.0], None),
    ],
)
def test_coordinates_are_right_at_borders(point, country):
    assert country_of({"coordinates": point}) == country


def test_the_field_comes_before_coordinates_and_those_before_the_profile():
    post = {"country": "United Kingdom", "coordinates": [139.7, 35.7], "location": "Texas"}
    assert [
        country_of(post),
        country_of(post | {"country": "ZZ"}),
        country_of({"country": "DEU"}),
    ] == ["GB", "JP", "DE"]
