"""Read a report back, without a browser."""

import base64
import csv
import json
import re

from selectolax.lexbor import LexborHTMLParser


def text_of(report, selector):
    found = LexborHTMLParser(report.html).css(selector)
    return [" ".join(node.text().split()) for node in found]


def finding(report, section):
    return text_of(report, f"#{section} figcaption")[0]


def saved(report, name):
    return next(path for path in report.figures if path.name == name)


def table(report, name):
    with saved(report, name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def script_data(report):
    return json.loads(LexborHTMLParser(report.html).css_first("#data").text())


def everything_in(report):
    """The file's text, with its CSV attachments decoded."""
    attachments = re.findall(r'base64,([^"]*)"', report.html)
    return report.html + "".join(base64.b64decode(each).decode() for each in attachments)
