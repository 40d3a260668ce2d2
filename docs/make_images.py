"""Make the README's two pictures from the demo's pages, with Chromium.

emojikit demo && python docs/make_images.py emojikit-demo
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parent / "images"
# For each picture: its page, and what to hide so that the best of the page fits.
PICTURES = {
    "comparison": ("countries.html", "nav, .note, .how, .save"),
    "dashboard": (
        "dashboard.html",
        "nav, #basis, .how, .save, .link, .filters, .topics > :nth-child(n+5)",
    ),
}


def main(demo: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 800, "height": 1254})
        for name, (file, hidden) in PICTURES.items():
            page.goto((demo / file).resolve().as_uri())
            page.add_style_tag(content=f"{hidden} {{ display: none !important }}")
            page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
