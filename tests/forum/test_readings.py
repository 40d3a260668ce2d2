from zipfile import ZipFile

import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

import emojikit
from emojikit.forum.readings import read_paragraphs
from tests.reports.course import READING, course, post
from tests.reports.pages import text_of

PARAGRAPHS = [
    [
        "Every cell is wrapped in two sheets of phospho-",
        "lipids, whose oily tails hide from the water.",
    ],
    [
        "Water moves towards the side with more solute,",
        "so a red blood cell shrivels in strong brine.",
    ],
    ["The sodium pump spends one ATP to push three", "sodium ions out and two potassium ions in."],
]
TEXTS = [" ".join(lines).replace("- ", "") for lines in PARAGRAPHS]


def write_pdf(path):
    with PdfPages(path) as pdf:
        for number, paragraphs in enumerate([PARAGRAPHS[:2], PARAGRAPHS[2:]], 1):
            page, height = Figure((8, 10)), 0.8
            if number == 1:
                page.text(0.1, 0.88, "Membranes", size=18)
            for lines in paragraphs:
                for line in lines:
                    page.text(0.1, height := height - 0.02, line, size=11)
                height -= 0.02
            page.text(0.5, 0.05, str(number), size=11)
            pdf.savefig(page)


def write_docx(path):
    heading = (
        '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Membranes</w:t></w:r></w:p>'
    )
    body = heading + "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in TEXTS)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with ZipFile(path, "w") as archive:
        document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)


@pytest.mark.parametrize(("name", "write"), [("r.pdf", write_pdf), ("r.DOCX", write_docx)])
def test_pdf_and_word_give_their_paragraphs(tmp_path, name, write):
    write(path := tmp_path / name)
    found = [(each.text, each.is_heading) for each in read_paragraphs(path)]
    assert found == [("Membranes", True), *((text, False) for text in TEXTS)]
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(emojikit.EmojikitError, match="cannot be read as a"):
        read_paragraphs(path)


def test_a_scan_is_said_to_have_no_text(tmp_path):
    Figure().savefig(tmp_path / "scan.pdf")
    with pytest.raises(emojikit.EmojikitError, match="has no text"):
        read_paragraphs(tmp_path / "scan.pdf")


@pytest.mark.parametrize("document", [None, "General"])
def test_a_post_without_an_anchor_is_matched_only_where_that_is_clear(tmp_path, document):
    (reading := tmp_path / "week3.txt").write_text("\n\n".join(TEXTS))
    expected = {
        "Why does a blood cell shrivel in brine?": "paragraph 2",
        "How does the pump use ATP?": "paragraph 3",
        "Is water on the exam?": "9",
        "The sodium lamp in our lab room flickers, and the bicycle pump is broken too": "9",
    }
    posts = [post(f"{text} #lost", anchor=None, thread="9", document=document) for text in expected]
    for each, place in zip(posts, expected.values(), strict=True):
        assert [*emojikit.report([each], reading=[reading]).waiting["paragraph"]] == [place]


@pytest.mark.parametrize(
    ("name", "reading", "anchor"),
    [
        ("r.html", READING, "/html[1]/body[1]/p[2]"),
        ("r.html", READING, "/HTML/BODY/P[2]/em[1]"),
        ("r.html", "<p>First.<p id=salt>Water follows salt.", "#salt"),
        ("r.html", "<div><p>No</div><div><ul><li>Water follows", "/html/body/div[2]/ul/li"),
        ("r.txt", "First\nof all.\n\nWater follows salt.", "/html[1]/body[1]/div[1]/p[2]"),
        ("r.txt", "First.\nWater follows salt.", "p2"),
    ],
)
def test_an_anchor_finds_its_paragraph(tmp_path, name, reading, anchor):
    (tmp_path / name).write_text(reading, encoding="utf-8")
    posts = [post("#lost", anchor=anchor) for _ in range(3)]
    report = emojikit.report(posts, reading=[tmp_path / name])
    assert text_of(report, ".ranking p")[0].startswith("Water follows")


def test_a_reading_that_does_not_fit_is_refused(tmp_path):
    (path := tmp_path / "other.html").write_text("<section><p>Another<p>edition</section>")
    with pytest.raises(emojikit.EmojikitError, match="no post's `anchor` is a paragraph"):
        emojikit.report(course(), reading=[path])
    with pytest.raises(emojikit.EmojikitError, match="no post is about a document called other"):
        emojikit.report([post(), post(document="pumps")], reading=[path])
