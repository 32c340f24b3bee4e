"""Lining up plain text, in which a Japanese character takes two places."""

from textwrap import indent
from unicodedata import combining, east_asian_width


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(each) in ("W", "F") else 1 for each in text if not combining(each))


def padded(text: str, places: int) -> str:
    """With spaces after it, to fill so many places."""
    return text + " " * (places - width(text))


def hanging(label: str, text: str) -> str:
    """Text after a label, with its further lines under its first."""
    margin = " " * width(label)
    return label + indent(text, margin).removeprefix(margin)
