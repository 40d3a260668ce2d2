"""A synthetic discussion board on the same reading, where nobody tags and some are stuck."""
# ruff: noqa: E501 (a set of phrases a line)

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from emojikit.posts.record import Post

_FIRST_DAY, _WEEKS, _STUDENTS = datetime(2024, 9, 2), 9, 140
_SITE = "https://forum.example.edu/courses/cell-biology"


class Trouble(NamedTuple):
    """Something that students are stuck on."""

    name: str
    threads: int
    weeks: range
    titles: str
    pleas: str
    answers: str


TROUBLES = (
    Trouble(
        "Nernst equation", 22, range(7, 9),
        "Problem set 8|Sign error somewhere|Equilibrium potential for chloride|Worked example",
        "I keep getting the wrong sign when I use the Nernst equation for chloride.|Which concentration goes on top in the Nernst equation?|I do not understand where the 61 millivolts in the Nernst equation come from.|My answer from the Nernst equation is ten times too big, and I cannot find my mistake.|Could someone walk me through the Nernst equation for potassium?|I am lost at the step where the Nernst equation gives the voltage at which the two forces cancel.",
        "The outside concentration goes on top, and you divide by the charge, which is minus one for chloride.|You have used the natural logarithm with the constant for base ten. Use one or the other, and it comes out right.",
    ),
    Trouble(
        "osmosis", 16, range(2, 8),
        "Red blood cells in brine|Hypertonic or hypotonic|Lab 3|Which way water goes",
        "I am confused about osmosis, because I expected the solute to move and not the water.|Why does osmosis make a red blood cell shrivel in brine?|I still cannot work out which way osmosis takes the water when both sides hold solute.|Can anyone explain how osmosis differs from ordinary diffusion?|I have read the part on osmosis three times and it makes no sense to me.",
        "The solute cannot cross, so the water does. It goes towards the side that holds more solute.|Count the dissolved particles on each side. The water moves to the larger count.",
    ),
    Trouble(
        "sodium pump", 12, range(4, 9),
        "Three out, two in|Where the energy goes|Figure 5|Active transport",
        "Why does the sodium pump push three ions out but draw only two in?|I do not see how the sodium pump uses ATP to change its shape.|I am stuck on the question about what happens when the sodium pump stops.|Is the sodium pump a channel or a carrier? The slides and the book seem to disagree.",
        "The phosphate from ATP binds to the protein and turns it to face outwards. That is the costly step.|It is a carrier. It never makes an open path through the membrane.",
    ),
    Trouble(
        "quiz upload", 13, range(2),
        "Cannot submit|Error on the first quiz|Deadline tonight|File too large",
        "The quiz upload fails every time with an error, and the deadline is tonight.|I cannot get the quiz upload to accept my PDF.|Has anyone managed the quiz upload? Mine just hangs.|My quiz upload disappeared after I pressed submit, and I do not know if it counted.",
        "The size limit was set too low. We have raised it, so please try again.|We have your file, and nobody will be marked late for this.",
    ),
    Trouble(
        "lecture video", 8, range(1, 9),
        "Tuesday's recording|No sound|Broken link|Recording stops",
        "The lecture video will not play for me in any browser.|Where can I find the lecture video from Tuesday? The link gives an error.|There is no sound in the second half of the lecture video, so I cannot follow it.",
        "We have uploaded the recording again, and it plays now.|The link on the course page is mended. Thank you for telling us.",
    ),
)  # fmt: skip
_LEAD_INS = "|||Sorry if this was asked before.|I missed the last class.|I am working through the exercises.|This may be a silly one.|I have checked my notes."
_SIGN_OFFS = "||||Thanks in advance.|Any hint would help.|Thank you."
_ECHOES = "Me too, no idea. Anyone?|Same problem here.|I am stuck on this too."
_THANKS = "That explains it, thank you.|Got it now, thanks a lot.|Thanks, it worked."
_SUBJECTS = "cholesterol|the oily tails|vesicles|glucose uptake|cystic fibrosis|ion channels|the fluid mosaic|aquaporins|receptors|random motion"
_REMARKS = "I enjoyed the part about {}.|The figure on {} made it click for me.|My summary of {} is in the shared folder.|I saw a documentary that had a lot on {}.|Our lab group chose {} for the poster.|I think {} will matter in my nursing work.|Who would have thought that {} could be so interesting!|We covered {} at school, but this goes much deeper."
_AGREEMENTS = "Good point, I agree.|Thanks for sharing this.|That matches what we found in the lab.|Nicely put.|I liked that part as well."
_CHATS = 170


def discussion_posts(seed: int) -> list[Post]:
    random = Random(seed)
    threads = [
        list(_help_thread(random, trouble)) for trouble in TROUBLES for _ in range(trouble.threads)
    ]
    threads += [list(_chat(random)) for _ in range(_CHATS)]
    weeks = [trouble.weeks for trouble in TROUBLES for _ in range(trouble.threads)]
    weeks += [range(_WEEKS)] * _CHATS
    posts = []
    for number, (thread, its_weeks) in enumerate(zip(threads, weeks, strict=True), 1):
        posted = _FIRST_DAY + timedelta(weeks=random.choice(its_weeks), days=random.uniform(0, 6))
        for place, post in enumerate(thread):
            post["id"], post["thread"] = f"{number}-{place}", str(number)
            post["created_at"] = f"{posted + timedelta(hours=3 * place):%Y-%m-%dT%H:%M:%SZ}"
            post["url"] = f"{_SITE}/threads/{number}#post-{place}"
            if place:
                post["parent"] = f"{number}-0"
            posts.append(post)
    return sorted(posts, key=lambda post: post["created_at"])


def _help_thread(random: Random, trouble: Trouble) -> Iterator[Post]:
    question = _by_a_student(random, _LEAD_INS, trouble.pleas, _SIGN_OFFS)
    yield question | {"title": _one_of(random, trouble.titles)}
    if random.random() < 0.3:
        yield _by_a_student(random, _ECHOES)
    if random.random() < 0.7:
        yield {"text": _one_of(random, trouble.answers), "author": "staff-1", "role": "staff"}
        if random.random() < 0.5:
            yield question | {"text": _one_of(random, _THANKS)}


def _chat(random: Random) -> Iterator[Post]:
    subject = _one_of(random, _SUBJECTS)
    remark = _by_a_student(random, _REMARKS.replace("{}", subject))
    yield remark | {"title": f"Notes on {subject}"}
    for _ in range(random.randrange(3)):
        yield _by_a_student(random, _AGREEMENTS)


def _by_a_student(random: Random, *phrase_sets: str) -> Post:
    text = " ".join(filter(None, (_one_of(random, phrases) for phrases in phrase_sets)))
    return {"text": text, "author": f"student-{random.randrange(_STUDENTS)}", "role": "student"}


def _one_of(random: Random, phrases: str) -> str:
    return random.choice(phrases.split("|"))
