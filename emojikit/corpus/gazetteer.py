"""Names of countries, regions and cities. `scripts/make_gazetteer.py` writes the tables."""

import gzip
import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

# Time zones that span two countries, whose towns must then tell them apart.
SHARED_ZONES = {"Asia/Bangkok": ("TH", "VN"), "Europe/Belgrade": ("RS", "XK")}


class Gazetteer(NamedTuple):
    """All by `place_key`, but for the codes, which are in capitals."""

    countries: dict[str, str]
    regions: dict[str, list[str]]
    cities: dict[str, dict[str, int]]  # the largest city of the name, in each country
    codes: dict[str, list[str]]  # TX, ON, NSW, and the countries' own two letters
    alpha_3: dict[str, str]


def place_key(name: str) -> str:
    """Without case, accents, full stops and the article."""
    letters = re.sub("[\u0300-\u036f.']", "", unicodedata.normalize("NFKD", name).lower())
    return " ".join(re.findall(r"[\w\u3099\u309a]+", letters)).removeprefix("the ")


@cache
def gazetteer() -> Gazetteer:
    return Gazetteer(**_table("names"))


@cache
def towns() -> dict[str, NDArray[np.float64]]:
    """For those countries, the longitude and latitude of each place of 500 people or more."""
    return {country: np.array(points) for country, points in _table("towns").items()}


def _table(name: str) -> Any:
    packed = (files("emojikit.corpus") / f"places/{name}.json.gz").read_bytes()
    return orjson.loads(gzip.decompress(packed))
