"""Looking at what `workbook handout` makes."""

import io
from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from workbook import browser, course, language
from workbook.commands.handout import printing, slides

DOCUMENTS = ["workbook", "answers", "slides", "notes"]
HTML = [f"{name}.html" for name in DOCUMENTS]
PDF = [f"{name}.pdf" for name in DOCUMENTS]


@contextmanager
def in_browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=browser.QUIET).new_page()


def deck_of(numbers, lang="en"):
    language.chosen = lang
    translated = course.notebooks(course.SHIPPED, lang)
    return slides.deck({number: translated[number] for number in numbers}, course.notebooks(course.SHIPPED))


def squeezed(text):
    """Without what differs between a source and its print: white space, and the marks of code."""
    return "".join(text.replace("`", "").split())


def sheets_of(document):
    with printing.printer() as print_pdf:
        return [squeezed(sheet.extract_text()) for sheet in PdfReader(io.BytesIO(print_pdf(document))).pages]
