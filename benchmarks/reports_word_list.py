"""Make emojikit/reports/quoting/english.txt.gz, the words that a quoted post may show.

    apt-get install scowl && pip install faker
    python benchmarks/reports_word_list.py /usr/share/dict/scowl

They are SCOWL's common nouns, verbs and so on. One that SCOWL or Faker also knows as a name is
capitalised if it is an everyday word ("Mark"), and is left out if not ("john").
"""

import gzip
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from faker.providers import person

OUTPUT = Path(__file__).parents[1] / "emojikit/reports/quoting/english.txt.gz"
EVERYDAY, USUAL, LARGE = 20, 50, 70  # SCOWL's sizes

# Model-labelled: what SCOWL lacks or capitalises, and words that are hardly ever meant as names.
NEVER_NAMES = """
ok lol omg btw idk imo tbh fyi hmm hmmm haha hahaha lmao wtf ugh pls plz thx etc vs eg ie aka ps
im ive dont doesnt didnt isnt cant wont thats whats gonna wanna kinda mr mrs ms dr prof
mg ml mm cm km kg mol ph dna rna atp pdf url html php aspx tv pc usa uk phd
monday tuesday wednesday thursday friday saturday sunday
january february march july september october november december
english chinese japanese spanish french german greek american european google youtube wikipedia
he my as she good can an more us am too way best such back were edit true read each post tell made
said must ever real lot comment kind sad reading put left close wonder less friend internet job else
reason hence add forget clear set nice part parts pages numbers list link line case day weeks forum
ah app intro meta min sqrt cos youre wouldnt wasnt arent havent theres alot ppl asap yay
rt wifi rather
"""


def scowl(folder: Path, kinds: str, size: int) -> set[str]:
    return {
        word
        for spelling in ("english", "american", "british", "variant_1")
        for kind in kinds.split()
        for path in folder.glob(f"{spelling}-{kind}.*")
        if int(path.suffix[1:]) <= size
        for word in path.read_text(encoding="utf-8").lower().split()
        if not word.endswith("'s")
    }


def faker_names(kind: str) -> set[str]:
    locales = (module.name for module in pkgutil.iter_modules(person.__path__))
    providers = (import_module(f"{person.__name__}.{locale}").Provider for locale in locales)
    lists = (getattr(each, name) for each in providers for name in dir(each) if kind in name)
    return {
        name.lower()
        for names in lists
        if isinstance(names, tuple | list | dict)
        for name in names
        if isinstance(name, str)
    }


def main(folder: Path) -> None:
    words, everyday = (scowl(folder, "words contractions", size) for size in (LARGE, EVERYDAY))
    given = faker_names("first_")
    names = given | faker_names("last_") | scowl(folder, "upper proper-names", USUAL)
    also_names = everyday | (scowl(folder, "words", USUAL) - given)
    never = {*NEVER_NAMES.split()}
    entries = (words - names) | never | {word.title() for word in (also_names & names) - never}
    OUTPUT.write_bytes(gzip.compress("\n".join(sorted(entries)).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
