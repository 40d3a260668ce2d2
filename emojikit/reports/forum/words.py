"""Word lists by which names are told from other words. All are in lower case."""

from functools import cache
from importlib import import_module

_NEVER_NAMES = """
a about actually after again agreed aha all also although an and anyone anyway are as at because
before but by can class could did do does everybody everyone finally first folks for from good
great guys he hello help here hey hi hmm honestly how however if in is it its just let maybe me my
name no not now of oh ok okay on once one or otherwise our overall perhaps personally please
question right same second she should so some sorry staff still student that the then there
therefore these they this those thank thanks to today unfortunately wait was we well what when
where which while who why with would wow yeah yes you your
english google figure table chapter section page unit week
monday tuesday wednesday thursday friday saturday sunday
january february march july september october november december
"""
_ALSO_WORDS = """
art bill black brown chance cook dean drew early faith gene grace grant green hope ion joy long love
major mark max may miles per ray rich rose sunny trace white will young
"""
NEVER_NAMES = frozenset(_NEVER_NAMES.split())
ALSO_WORDS = frozenset(_ALSO_WORDS.split())

_LOCALES = "en en_IN en_KE en_PK de_DE es_ES fr_FR id_ID it_IT nl_NL pl_PL pt_BR sv_SE tr_TR"


@cache
def given_names() -> frozenset[str]:
    """Some 13,000, from the lists that Faker keeps."""
    modules = (import_module(f"faker.providers.person.{locale}") for locale in _LOCALES.split())
    names = {name.lower() for module in modules for name in module.Provider.first_names}
    return frozenset(names - NEVER_NAMES)
