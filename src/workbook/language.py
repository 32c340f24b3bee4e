"""What the learner reads, in their language. The English text is the key into a gettext catalog."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Literal

lazy from babel.messages.pofile import read_po

Language = Literal["en", "ja"]
CATALOGS = Path(__file__).with_name("locale")
"""One catalog for each folder of the package, such as views.ja.po."""

chosen: Language | None = None
"""Set by `workbook.preference`, for the whole process."""


def current() -> Language:
    return chosen or "en"


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """For a text that belongs to a page whose language need not be the chosen one."""
    global chosen
    before, chosen = chosen, language
    try:
        yield
    finally:
        chosen = before


def tr(message: str, /, **values: object) -> str:
    """A message of the package. If there are values, they fill its fields as in `str.format`."""
    return _translated(CATALOGS, message, values)


def tr_n(one: str, many: str, n: int, /, **values: object) -> str:
    """A message that depends on a number, which is its field `n`."""
    return tr(one if n == 1 else many, n=n, **values)


def marked(message: str) -> str:
    """For a constant: this puts the message in the catalog, and `tr` translates it where it is shown."""
    return message


def translator(beside: str | Path) -> Callable[..., str]:
    """A `tr` for the catalog that lies beside a file. A lesson's checks begin with `tr = translator(__file__)`."""
    folder = Path(beside).parent

    def translate(message: str, /, **values: object) -> str:
        return _translated(folder, message, values)

    return translate


def _translated(folder: Path, message: str, values: dict[str, object]) -> str:
    if current() != "en":
        message = _catalog(folder, current()).get(message, message)
    return message.format(**values) if values else message


@cache
def _catalog(folder: Path, language: Language) -> dict[str, str]:
    """A translation that is marked fuzzy was made from older English, and is left out."""
    found: dict[str, str] = {}
    for path in sorted(folder.glob(f"*{language}.po")):
        with path.open("rb") as file:
            catalog = read_po(file)
        for message in catalog:
            forms = [message.id] if isinstance(message.id, str) else message.id
            texts = [message.string] if isinstance(message.string, str) else message.string
            if message.id and texts and texts[0] and not message.fuzzy:
                found |= dict.fromkeys(forms, texts[0])  # Japanese has one form for every number.
    return found
