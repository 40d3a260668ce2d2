"""A small course whose every count can be checked by hand."""

from itertools import count

LABELS = ("#lost", "#question", "#i-think")
# Each would run, load something or end its element, if it were ever read as markup.
MARKUP = "</script></svg><img src=http://localhost:9/x onerror=window.ran=1><b id=injected>$\\x{$"
READING = """<html><head><title>t</title><script>window.ran = 1</script></head><body>
<h1>Membranes</h1>
<p>Cells have walls of <em>lipid</em>.</p>
<p>Water follows salt. 水は塩に従う。</p>
<p>Pumps cost energy &lt;b id=injected&gt;.<img src="http://localhost:9/pump.png"></p>
<p>Nobody wrote about this one.</p>
</body></html>"""

_numbers = count()


def post(text="a note", paragraph=1, *, guess=None, p=0.9, **fields):
    """By a new student, in a new thread. `guess` makes it a predicted post."""
    number = next(_numbers)
    made = {
        "id": f"p{number}",
        "text": text,
        "author": f"student-{number}",
        "created_at": "2024-09-03T10:00:00Z",
        "document": "membranes",
        "anchor": f"/html[1]/body[1]/p[{paragraph}]",
        "thread": f"p{number}",
    }
    if guess:
        chances = {label: p if label == guess else (1 - p) / 2 for label in LABELS}
        made |= {"prediction": guess, "probabilities": chances, "model": "linear@1234abcd"}
    return {name: value for name, value in (made | fields).items() if value is not None}


def reply(to, text="a reply", **fields):
    placed = {"thread": to.get("thread"), "parent": to["id"], "anchor": None}
    return post(text, **placed | fields)


def course():
    """Paragraph 1 is busy, and has the most #lost: 10 of 100. Paragraph 2 has 4 of 8.

    The model disagrees: it sees confusion in paragraph 3 alone, in 5 of 10 untagged posts.
    """
    later = {"created_at": "2024-09-12T10:00:00Z"}
    return [
        *(post("lipids lose me #lost", 1, guess="#i-think") for _ in range(10)),
        *(post("maybe so #i-think", 1, guess="#i-think") for _ in range(60)),
        *(post("why oily? #question #i-think", 1, guess="#question", **later) for _ in range(30)),
        *(post("salt beats me #lost", 2, guess="#i-think", **later) for _ in range(4)),
        *(post("salt it is #i-think", 2, guess="#i-think") for _ in range(4)),
        *(post("pumps, what", 3, guess="#lost") for _ in range(5)),
        *(post("pumps, fine", 3, guess="#i-think") for _ in range(5)),
    ]
