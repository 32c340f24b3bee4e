"""Reading a catalog, and bringing it into step with its English."""

import io

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from tools.translation.sources import Source
from workbook.files import write_atomically

HEADER = rb"""msgid ""
msgstr ""
"Language: ja\n"
"Plural-Forms: nplurals=1; plural=0;\n"
"Content-Type: text/plain; charset=utf-8\n"

"""


def read(source: Source) -> Catalog:
    stored = source.catalog.read_bytes() if source.catalog.exists() else HEADER
    return read_po(io.BytesIO(stored), abort_invalid=True)


def in_step(source: Source) -> Catalog:
    """New English gets an empty entry. Changed English keeps its old translation, marked fuzzy."""
    template = Catalog()
    for piece in source.pieces():
        template.add(piece.english, auto_comments=[piece.kind])
    catalog = read(source)
    catalog.update(template)
    return catalog


def write(source: Source, catalog: Catalog) -> None:
    if not len(catalog):
        source.catalog.unlink(missing_ok=True)
        return
    for message in catalog:
        message.flags &= {"fuzzy"}  # Babel takes every % and { in prose for a format.
    entries = io.BytesIO()
    write_po(entries, catalog, width=0, omit_header=True, ignore_obsolete=True)
    write_atomically(source.catalog, HEADER + entries.getvalue().rstrip() + b"\n")


def english(message: Message) -> str:
    return message.id[-1] if message.pluralizable else message.id


def japanese(message: Message) -> str:
    return message.string[0] if message.pluralizable else message.string


def translations(catalog: Catalog) -> dict[str, str]:
    """The Japanese for each English text, leaving out what is missing or stale."""
    return {english(each): japanese(each) for each in catalog if each.id and japanese(each) and not each.fuzzy}
