"""Printing a document to PDF with the installed browser."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import Error, Page, sync_playwright
from pypdf import PdfReader

from workbook import browser
from workbook.commands.handout.documents import Book, Deck
from workbook.errors import WorkbookError
from workbook.language import tr

FOOTER = '<div style="width:100%;text-align:center;font:9px sans-serif"><span class="pageNumber"></span></div>'
# With no font for them, two different kanji come out as the same empty box.
# English: it is JavaScript.
DRAWS_JAPANESE = """() => new Set([..."会議"].map(kanji => {
    const canvas = document.createElement("canvas");
    canvas.getContext("2d").fillText(kanji, 10, 20);
    return canvas.toDataURL();
})).size == 2"""


@contextmanager
def printer() -> Iterator[Callable[[Book | Deck], bytes]]:
    path = browser.find()
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=path, args=browser.QUIET).new_page()
            page.set_default_timeout(0)  # A slow computer may need minutes for the whole course.
            if not page.evaluate(DRAWS_JAPANESE):
                raise WorkbookError(
                    tr("The PDF needs a Japanese font. Install one (on Debian: apt install fonts-noto-cjk).")
                )
            yield partial(_as_pdf, page)
    except Error as error:
        cause = error.message.partition("\n")[0]
        raise WorkbookError(tr("The browser {path} could not print: {cause}", path=path, cause=cause)) from None


def _as_pdf(page: Page, document: Book | Deck) -> bytes:
    if isinstance(document, Book):
        return _with_page_numbers(page, document)
    return _printed(page, document.html(), with_footer=False)


def _with_page_numbers(page: Page, book: Book) -> bytes:
    """Print once to learn where each chapter starts, and again with that in the contents."""
    draft = PdfReader(io.BytesIO(_printed(page, book.html(), is_draft=True)))
    page_numbers = {}
    for name, destination in draft.named_destinations.items():
        index = draft.get_destination_page_number(destination)
        if index is not None:
            page_numbers[name.lstrip("/")] = index + 1
    return _printed(page, book.html(page_numbers))


def _printed(page: Page, html: str, with_footer: bool = True, is_draft: bool = False) -> bytes:
    """A draft has the same pages, without the outline and the tags for screen readers, which are slow to make."""
    page.set_content(html)
    return page.pdf(
        prefer_css_page_size=True,
        print_background=True,
        display_header_footer=with_footer,
        header_template="<span></span>",
        footer_template=FOOTER,
        outline=not is_draft,
        tagged=not is_draft,
    )
