"""YAML that people edit: every scalar stays text, so `NO` is Norway and `010` is not 8."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml

from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.paths import StrPath


class _TextLoader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"{key.value!r} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def load_yaml(path: StrPath, encoding: str = "utf-8-sig") -> Any:
    """Nested dicts, lists and strings. A value that is left out, or is a comment, is ""."""
    try:
        return yaml.load(Path(path).read_text(encoding), _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise EmojikitError(
            f"{path}{line}: {error.problem}",
            hint="Indent with spaces, and quote a value that starts with one of # * [ & ! @ %.",
        ) from error
    except (yaml.YAMLError, UnicodeError, RecursionError) as error:
        raise EmojikitError(f"{path} cannot be read as {encoding} YAML: {error}") from error


def dump_yaml(value: Any) -> str:
    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False)
