"""argparse's own words and layout, in the learner's language. Python ships no translation of them."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from workbook import language
from workbook.language import marked, tr

WORDS = (
    marked("usage: "),
    marked("positional arguments"),
    marked("options"),
    marked("show this help message and exit"),
    marked("%(prog)s: error: %(message)s\n"),
    marked("argument %(argument_name)s: %(message)s"),
    marked("the following arguments are required: %s"),
    marked("unrecognized arguments: %s"),
    marked("expected one argument"),
    marked("expected at least one argument"),
    marked("invalid %(type)s value: %(value)r"),
    marked("invalid choice: %(value)r (choose from %(choices)s)"),
    marked("invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)"),
    marked("ignored explicit argument %r"),
)
"""Those that this command can show, exactly as argparse asks gettext for them."""


@contextmanager
def translated() -> Iterator[None]:
    names = vars(argparse)
    gettext = names["_"]
    names["_"] = tr
    try:
        yield
    finally:
        names["_"] = gettext


def formatter() -> type[argparse.HelpFormatter]:
    """argparse cannot wrap wide characters, so a translation has its own line breaks."""
    return argparse.HelpFormatter if language.current() == "en" else argparse.RawTextHelpFormatter
