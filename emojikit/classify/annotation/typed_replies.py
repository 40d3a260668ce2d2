"""Ask through `input`, which works in a notebook and at Python's prompt."""

import sys

from emojikit.classify.annotation.questions import KEYS, PROMPT, Question, Reply
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.wording import one_line, printable, shortened

_THREAD_CHARACTERS = 400


def ask_by_typing(question: Question) -> Reply:
    lines = ["─" * 60, question.progress, ""]
    for writer, text in question.introduced_thread():
        lines += [f"{writer}: {shortened(one_line(text), _THREAD_CHARACTERS)}", ""]
    lines += [f"│ {line}" for line in printable(question.post["text"]).split("\n")]
    sys.stdout.write("\n".join([*lines, "", PROMPT, ""]))
    sys.stdout.flush()
    choices = ", ".join(f"{key} {reply}" for key, reply in KEYS.items())
    while True:
        try:
            typed = input(f"{choices}: ").strip().lower()
        except KeyboardInterrupt:
            return "quit"
        except EOFError:
            hint = "In a script, pass a function that answers: emojikit.label(posts, ask=function)."
            raise EmojikitError("there is no keyboard to read an answer from", hint) from None
        if typed in (*KEYS, *KEYS.values()):
            return KEYS[typed[0]]
