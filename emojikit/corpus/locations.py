"""The country that a profile's free-text location names beyond doubt."""

import re
from functools import lru_cache

from emojikit.corpus.gazetteer import gazetteer, place_key
from emojikit.text.scripts import CJK

_LONGEST = 100
_SEVERAL_PLACES = re.compile(r"[/|&+→⇄⇔➡✈•]| and | to |->")
_PARTS_OF_ONE = rf"[,，、·・():：]| - |(?<=[{CJK}])\s+"
_AREA_SUFFIX = re.compile(
    "(?<=..)(?:省|市|都|府|県|(?<=[国國道])|特别行政区|(?:[壮回]族|维吾尔)?自治区|在住)"
)
# A city's name alone counts if the city is large, and dwarfs its namesakes abroad.
_LARGE, _DWARFS = 100_000, 20
_ALSO_WORDS_OR_NAMES = """
    acre alexandria angers ann aurora ba bar barking bath batman bender buffalo bush cali
    centennial centurion chad chili columbia concord delta elizabeth enterprise eugene gary
    george hail ho hope hub independence island jackson jersey kaya kennedy kong liberty lincoln
    madison male man mary mau mercedes mesa metro mission mobile nancy nice norman orange pa
    para paradise pereira pest providence punjab reading reunion rodriguez saga sakura sale salt
    san sandy santa split springs sunrise surprise tours toyota tyler union van vista
    海外 其他 中央 朝阳 地球 大同 太平 天国 平和 安心 中山 和平 北部 東北 东北
"""
_WITHIN_CHINA = {"HK", "MO", "TW"}


@lru_cache(maxsize=1 << 16)
def country_of_location(location: str) -> str | None:
    """US for "Paris, TX" and CN for "广东 深圳"; None for "Cambridge" or "London / NYC"."""
    places = [place for place in _SEVERAL_PLACES.split(location) if place_key(place)]
    if len(location) > _LONGEST or not places:
        return None
    if place_key(location.replace("&", "and")) in gazetteer().countries:  # Trinidad & Tobago
        places = [location.replace("&", "and")]
    countries = set(map(_country_of_place, places))
    return countries.pop() if len(countries) == 1 else None


def _country_of_place(place: str) -> str | None:
    parts = [part.strip() for part in re.split(_PARTS_OF_ONE, place) if place_key(part)]
    if len(parts) == 1 and not _candidates(parts[0], is_first=True):
        parts = _without_commas(parts[0])
    known = [(part, c) for i, part in enumerate(parts) if (c := _candidates(part, is_first=i == 0))]
    if not known:
        return None
    if len(known) == 1:
        return _country_of_name(known[0][0], stands_alone=len(parts) == 1)
    shared = set.intersection(*(candidates for _, candidates in known))
    if len(shared) == 1:
        return shared.pop()
    # A country or a region outranks the towns, of which the gazetteer knows only the larger.
    areas = {area for part, _ in known if (area := _country_of_area(part))}
    areas = areas & _WITHIN_CHINA if "CN" in areas and areas & _WITHIN_CHINA else areas
    return areas.pop() if len(areas) == 1 else None


def _without_commas(place: str) -> list[str]:
    """The parts of "Austin Texas", or of "广东省深圳市", where the widest area comes first."""
    if suffix := _AREA_SUFFIX.search(place):
        return [place[: suffix.start()], place[suffix.end() :]]
    cuts = [m.start() for m in re.finditer(rf" |(?<=[{CJK}]{{2}})", place)]
    halves = ([place[:cut], place[cut:].strip()] for cut in cuts)
    both_known = (
        h for h in halves if _candidates(h[0], is_first=True) & _candidates(h[1], is_first=False)
    )
    return next(both_known, [])


def _candidates(part: str, *, is_first: bool) -> set[str]:
    """Every country that has a place of this name."""
    places, key = gazetteer(), place_key(part)
    found = {*places.regions.get(key, ()), *places.cities.get(key, ())}
    if key in places.countries:
        found.add(places.countries[key])
    # "IN" and "OR" are states only after a town, and only in capitals.
    return found if is_first else found | set(places.codes.get(part.replace(".", ""), ()))


def _country_of_area(part: str) -> str | None:
    places, key = gazetteer(), place_key(part)
    found = {*places.regions.get(key, ()), places.countries.get(key)} - {None}
    found = found or set(places.codes.get(part.replace(".", ""), ()))
    return found.pop() if len(found) == 1 else None


def _country_of_name(name: str, *, stands_alone: bool) -> str | None:
    places, key = gazetteer(), place_key(name)
    if key in _ALSO_WORDS_OR_NAMES.split() or (key == "us" and not name.isupper()):
        return None
    cities = places.cities.get(key, {})
    area = _country_of_area(name)
    if key in places.countries or key in places.regions or not cities:
        has_large_namesake = any(
            size > 2 * _LARGE for country, size in cities.items() if country != area
        )
        return None if has_large_namesake and key not in places.countries else area
    (country, size), *others = sorted(cities.items(), key=lambda city: -city[1])
    is_plain = size >= _LARGE and all(size >= _DWARFS * other for _, other in others)
    # "Hogwarts, London" may be anywhere; Weibo's "大连·南坨子" names the city first.
    return country if is_plain and (stands_alone or not name.isascii()) else None
