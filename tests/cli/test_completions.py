import os
import pty
import select
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "completions"
FILES = {"bash": "emojikit.bash", "zsh": "_emojikit", "fish": "emojikit.fish"}
COMPLETIONS = {
    "emojikit tok": "emojikit tokenize",
    "emojikit -q liwc": "emojikit -q liwc-project",
    "emojikit filter --keep-r": "emojikit filter --keep-reposts",
    "emojikit tokenize --skin-tones f": "emojikit tokenize --skin-tones fold",
    "emojikit train-w2v --engine=g": "emojikit train-w2v --engine=gensim",
    "emojikit filter --dedupe twe": "emojikit filter --dedupe tweets.jsonl",
    "emojikit liwc-project --lexicon wo": "emojikit liwc-project --lexicon words.dic",
    "emojikit filter --max-per-author twe": "emojikit filter --max-per-author twe",
    "emojikit completions z": "emojikit completions zsh",
}


@pytest.mark.parametrize("shell", FILES)
def test_the_scripts_are_current(cli, shell):
    assert cli("completions", shell).stdout == (SCRIPTS / FILES[shell]).read_text("utf-8"), (
        "run make generated"
    )


def typed_with_tab(shell, setup, folder):
    """Type each line and a tab into the real shell, where `emojikit` only echoes its words."""
    ours, theirs = pty.openpty()
    environment = {"PATH": "/usr/bin:/bin", "TERM": "dumb", "HOME": str(folder), "LANG": "C.UTF-8"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        shell, **pipes, cwd=folder, env=environment, start_new_session=True
    ) as process:
        echo = 'emojikit() { echo "emojikit $*" >> said; echo "ok""ay"; }'
        for keys in f"{setup}; {echo}; echo 'ok''ay'", *(f"{line}\t" for line in COMPLETIONS):
            os.write(ours, f"{keys}\n".encode())
            shown = b""
            while b"okay" not in shown and select.select([ours], [], [], 20)[0]:
                shown += os.read(ours, 4096)
        process.kill()
    return (folder / "said").read_text().splitlines()


@pytest.mark.parametrize("shell", FILES)
def test_the_real_shell_completes_commands_options_choices_and_paths(tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    for name in "tweets.jsonl", "words.dic":
        (tmp_path / name).touch()
    script = SCRIPTS / FILES[shell]
    if shell == "fish":
        completed = []
        for line in COMPLETIONS:
            command = [shell, "--no-config", "-c", f"source {script}; complete -C '{line}'"]
            offers = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
            start, _, word = line.rpartition(" ")
            completed.append(f"{start} {offers.split()[0] if offers else word}")
    elif shell == "bash":
        completed = typed_with_tab(["bash", "--norc", "-i"], f"source {script}", tmp_path)
    else:
        setup = f"fpath=({SCRIPTS} $fpath); autoload -U compinit; compinit -u"
        completed = typed_with_tab(["zsh", "-f", "-i"], setup, tmp_path)
    assert completed == list(COMPLETIONS.values())
