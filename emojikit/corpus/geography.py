"""Which country a post comes from. Where that is in doubt, the answer is None."""

import math
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import numpy as np

from emojikit.corpus.gazetteer import SHARED_ZONES, gazetteer, place_key, towns
from emojikit.corpus.locations import country_of_location
from emojikit.posts.record import Post

PLACE_FIELDS = "country", "coordinates", "location"


def country_of(post: Post) -> str | None:
    """By the country field, else by coordinates, else by the profile's location."""
    if (named := post.get("country")) and (country := country_code(named)):
        return country
    if (point := post.get("coordinates")) and (country := _country_at(point)):
        return country
    if (location := post.get("location")) and isinstance(location, str):
        return country_of_location(location)
    return None


@lru_cache(maxsize=4096)
def country_code(spelling: str) -> str | None:
    """ISO 3166 alpha-2, from that, from UK, from alpha-3 or from a country's name."""
    code = "GB" if spelling.upper() == "UK" else spelling.upper()
    if len(code) == 2 and code.isascii():
        return code if code == "XK" or code in _countries_of_zones().values() else None
    return gazetteer().countries.get(place_key(spelling)) or gazetteer().alpha_3.get(code)


def _country_at(point: Any) -> str | None:
    match point:
        case [float(longitude), float(latitude)] if abs(longitude) <= 180 and abs(latitude) <= 90:
            return _country_by_time_zone(longitude, latitude)
    return None


@lru_cache(maxsize=1 << 16)
def _country_by_time_zone(longitude: float, latitude: float) -> str | None:
    """Time zones are drawn along borders, and nearly all lie within one country."""
    from tzfpy import get_tzs

    zones = get_tzs(longitude, latitude)
    if len(zones) == 1 and zones[0] in SHARED_ZONES:
        return _country_by_nearest_town(longitude, latitude, SHARED_ZONES[zones[0]])
    countries = {_countries_of_zones().get(zone) for zone in zones} - {None}
    return countries.pop() if len(countries) == 1 else None  # disputed land has two


def _country_by_nearest_town(
    longitude: float, latitude: float, countries: tuple[str, str]
) -> str | None:
    """Only where one country's nearest town is clearly nearer than the other's."""
    east_west = math.cos(math.radians(latitude))
    (near, country), (far, _) = sorted(
        (np.hypot(*((towns()[country] - (longitude, latitude)) * (east_west, 1)).T).min(), country)
        for country in countries
    )
    return country if 2 * near < far else None


@cache
def _countries_of_zones() -> dict[str, str]:
    lines = (files("tzdata") / "zoneinfo/zone.tab").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {zone: country for country, _, zone, *_ in rows}
