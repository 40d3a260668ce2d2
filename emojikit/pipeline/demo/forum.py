"""A synthetic course forum: a reading, and students' notes on it with the 11 hashtags."""
# ruff: noqa: E501 (a paragraph or a set of phrases a line)

from collections.abc import Iterator
from datetime import datetime, timedelta
from html import escape
from random import Random

from emojikit.posts.record import Post

DOCUMENT = "membranes"
# Each paragraph, after the terms that posts about it use.
_READING = {
    "the bilayer|phospholipids|the oily tails": "Every cell is wrapped in two sheets of phospholipids. Their heads face the water on either side, and their oily tails hide from it in between.",
    "cholesterol|membrane fluidity|the fluid mosaic": "The membrane flows. Proteins drift in it like boats, and cholesterol keeps it from stiffening in the cold or melting in the heat.",
    "diffusion|the gradient|random motion": "Molecules move at random, so on balance they spread from where they are crowded to where they are scarce. Oxygen crosses the membrane this way, at no cost to the cell.",
    "osmosis|tonicity|water potential": "Water moves towards the side that holds more solute. A red blood cell swells in pure water and shrivels in brine, which is why a drip must match the blood.",
    "ion channels|carrier proteins|aquaporins": "Ions and sugars cannot pass the oily core. Channels and carriers let them through, each fitted to one kind of passenger, and always down the gradient.",
    "the sodium pump|ATP|active transport": "To move anything uphill takes energy. The sodium–potassium pump spends one ATP to push three sodium ions out and draw two potassium ions in.",
    "the electrochemical gradient|membrane potential|the Nernst equation": "An ion feels both its concentration gradient and the voltage across the membrane. It rests where the two cancel, at a potential that the Nernst equation gives.",
    "cotransport|symporters|glucose uptake": "The cell can spend one gradient to build another. In the gut, sodium that flows back in drags glucose along with it.",
    "endocytosis|vesicles|receptors": "What is too large for any protein is swallowed. The membrane folds round it and pinches off as a vesicle.",
    "cystic fibrosis|the chloride channel|thick mucus": "One faulty channel can cause disease. In cystic fibrosis chloride stays in the cells, water does too, and the mucus in the lungs grows thick.",
}  # fmt: skip
CONFUSING_PARAGRAPH = 7

# Tags that share a row are planted as interchangeable. Then come its share, and its phrases.
_HABITS = {
    ("#question", "#just-curious"): (30, "How does {} work here?|Why would {} matter so much?|What happens to {} in plants?|Is {} the same in bacteria?|Could someone say what controls {}?"),
    ("#i-think", "#lets-discuss"): (26, "I would argue that {} came first.|My guess is that {} saves energy.|Perhaps {} explains the last figure.|It seems to me that {} is the cause.|One view is that {} evolved twice."),
    ("#important", "#learning-goal"): (14, "We need to know {} for the exam.|Remember {} for the quiz.|The key point is {}.|Be able to define {}.|The syllabus lists {} as essential."),
    ("#lost",): (6, "I cannot follow {} at all.|No idea what {} means.|I am so confused by {}.|I read about {} three times and it makes no sense.|Totally stuck on {}."),
    ("#surprised",): (5, "Wow, I never expected {} to do that!|I am shocked by {}.|Hard to believe {} is so fast!|Who knew {} was so strange!"),
    ("#interesting-topic",): (8, "I love reading about {}.|{} is fascinating.|I would enjoy a project on {}.|My favourite part is {}."),
    ("#lightbulb-moment",): (5, "Oh, now {} finally clicks.|Aha, so that is what {} is for.|I get {} at last.|Suddenly {} fits together."),
    ("#real-world-application",): (6, "Doctors rely on {} in hospitals.|This is like {} in my kitchen.|Drug makers target {}.|Athletes depend on {} every day."),
}  # fmt: skip
INTERCHANGEABLE_TAGS = [tags for tags in _HABITS if len(tags) > 1]
_OPENINGS = (
    "||Okay.|Reading this again.|From the lecture too.|A note on this line.|Hmm.|Before class:"
)
_ENDINGS = "||See the figure.|Also in last week's notes.|Thanks.|More on this in lab.|Anyone else?|Page {}."
_STUDENTS = 150


def reading_html() -> str:
    paragraphs = "".join(f"<p>{escape(text)}</p>\n" for text in _READING.values())
    head = '<!doctype html>\n<html lang="en"><meta charset="utf-8">\n<body>\n'
    return f"{head}<h1>How cells cross their own borders</h1>\n{paragraphs}</body></html>\n"


def forum_posts(
    seed: int, *, count: int, first_day: datetime, days: int, tagged: float
) -> Iterator[Post]:
    random = Random(f"{seed} {first_day}")
    for number in range(count):
        paragraph = random.choices(range(1, len(_READING) + 1), [9, 5, 4, 6, 4, 5, 4, 3, 2, 3])[0]
        day = (number + random.random()) / count * days
        posted = first_day + timedelta(days=day)
        post_id = f"{first_day:%m%d}-{number}"
        post: Post = {
            "id": post_id,
            "text": _note(random, paragraph, is_tagged=random.random() < tagged),
            "author": f"student-{random.randrange(_STUDENTS)}",
            "created_at": f"{posted:%Y-%m-%dT%H:%M:%SZ}",
            "document": DOCUMENT,
            "anchor": f"/html[1]/body[1]/p[{paragraph}]",
            "thread": post_id,
            "role": "student",
            "synthetic": True,
        }
        yield post
        if "?" in post["text"] and random.random() < 0.8:
            answer = (
                "Have another look at the figure in this section, and ask again if it is unclear."
            )
            yield post | {
                "id": f"{post_id}r",
                "text": answer,
                "author": "staff-1",
                "parent": post_id,
                "role": "staff",
            }


def _note(random: Random, paragraph: int, *, is_tagged: bool) -> str:
    planted = {CONFUSING_PARAGRAPH: "#lost", len(_READING): "#real-world-application"}.get(
        paragraph
    )
    weights = [share * (8 if planted in tags else 1) for tags, (share, _) in _HABITS.items()]
    # One post in ten has a second thought, and another one in ten a tag that does not fit.
    habits = list(
        dict.fromkeys(random.choices(list(_HABITS), weights, k=1 + (random.random() < 0.1)))
    )
    terms = list(_READING)[paragraph - 1].split("|")
    sentences = [
        random.choice(_HABITS[h][1].split("|")).format(random.choice(terms)) for h in habits
    ]
    if random.random() < 0.1:
        habits = random.choices(list(_HABITS), weights)
    parts = [
        random.choice(_OPENINGS.split("|")),
        *(sentence[0].upper() + sentence[1:] for sentence in sentences),
        random.choice(_ENDINGS.split("|")).format(random.randint(1, 40)),
        *(random.choice(tags) for tags in habits if is_tagged),
    ]
    return " ".join(filter(None, parts))
