"""Open a lexicon: a user's file in any supported format, or the built-in one."""

from dataclasses import replace
from pathlib import Path

from emojikit.lexicons.collecting import EntryCollector
from emojikit.lexicons.dic_files import has_dic_header, read_dic
from emojikit.lexicons.lexicon import ENCODING, Lexicon
from emojikit.lexicons.sheets import WORKBOOK_SUFFIXES, parse_delimited, read_workbook
from emojikit.lexicons.tables import read_table
from emojikit.lexicons.word_lists import read_word_lists
from emojikit.runtime.errors import EmojikitError, UsageError
from emojikit.runtime.paths import StrPath
from emojikit.runtime.yaml_files import load_yaml

_BUILTIN_FOLDER = Path(__file__).with_name("builtin")
_ENCODING_HINT = "Save it as UTF-8, or name its encoding with --encoding (cp1252, utf-16, gb18030)."


def read_lexicon(path: StrPath, encoding: str = ENCODING) -> Lexicon:
    """Read a .dic, a .dicx, a table (CSV, TSV or a workbook) or YAML word lists."""
    path = Path(path)
    suffix = path.suffix.lower()
    collector = EntryCollector(path)
    try:
        if suffix in WORKBOOK_SUFFIXES:
            read_table(read_workbook(path, collector), collector)
            return collector.finish()
        text = _read_text(path, encoding, collector)
    except OSError as error:
        raise EmojikitError(f"cannot read {path}: {error.strerror}") from error
    if suffix in (".yaml", ".yml"):
        read_word_lists(load_yaml(path, encoding), collector)
    elif suffix == ".dic" or has_dic_header(text):
        read_dic(text, collector)
    else:
        read_table(parse_delimited(text, collector), collector)
    return collector.finish()


def builtin_languages() -> list[str]:
    return sorted(path.stem for path in _BUILTIN_FOLDER.glob("*.yaml"))


def builtin_lexicon(lang: str) -> Lexicon:
    """The model-labelled lexicon that comes with emojikit. It is not LIWC."""
    if lang not in builtin_languages():
        raise EmojikitError(
            f"there is no built-in lexicon for {lang!r}, only for {', '.join(builtin_languages())}",
            hint="Give a dictionary in the corpus's language with --lexicon FILE.",
        )
    lexicon = read_lexicon(_BUILTIN_FOLDER / f"{lang}.yaml")
    return replace(lexicon, name=f"built-in {lang}", builtin=True)


def _read_text(path: Path, encoding: str, collector: EntryCollector) -> str:
    try:
        text = path.read_text(encoding)
    except LookupError as error:
        raise UsageError(f"{encoding!r} is not a text encoding", _ENCODING_HINT) from error
    except UnicodeError as error:
        raise collector.error(f"not {encoding} text ({error})", _ENCODING_HINT) from error
    if "\0" in text:
        raise collector.error(f"not {encoding} text (it holds zero bytes)", _ENCODING_HINT)
    return text
