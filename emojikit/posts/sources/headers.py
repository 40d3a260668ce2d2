"""A tool's table after R, pandas or a person has respelled its header."""

from emojikit.posts.record import plain_name
from emojikit.posts.sources import SOURCES


def as_its_tool_spells(header: list[str]) -> list[str]:
    """Post Number again for Post.Number or POST_NUMBER, if the table is then a known export."""
    for source in SOURCES:
        spellings = {plain_name(column): column.strip() for column in source.header.split(",")}
        respelled = [spellings.get(plain_name(column)) or column for column in header]
        if source.header and source.recognises(set(respelled)):
            return respelled if len(set(respelled)) == len(set(header)) else header
    return header
