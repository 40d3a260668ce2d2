"""emojikit's steps as functions, with the names and defaults of the commands."""

from emojikit.affect.steps import *  # noqa: F403
from emojikit.corpus.steps import *  # noqa: F403
from emojikit.cultures.steps import *  # noqa: F403
from emojikit.embeddings.steps import *  # noqa: F403
from emojikit.reports.steps import *  # noqa: F403
from emojikit.runtime.errors import EmojikitError as EmojikitError
from emojikit.runtime.errors import UsageError as UsageError
from emojikit.runtime.version import __version__ as __version__
from emojikit.studies.steps import *  # noqa: F403
