"""What can be wrong with a translation, as far as a program can tell."""

import re
from collections import Counter
from collections.abc import Iterator
from string import Formatter

from babel.messages import Message
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tools.translation import catalogs
from tools.translation.sources import Source

JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
TWO_WORDS = re.compile(r"\b[A-Za-z]+ [a-z]{2,}\b")
CODE = re.compile(r"(?s)```.*?```|`[^`]*`")
KEPT_APART = {r"\bscripted (repl|model|call)": "台本", r"\brecorded (repl|model|call)": "記録"}
"""The reader must always know which kind of reply is meant."""
render = MarkdownIt("commonmark").enable("table").render


def of(source: Source) -> list[str]:
    """A line for each fault, which quotes the English."""
    catalog = catalogs.in_step(source)
    found = [f"{fault}: {catalogs.english(each)[:70]!r}" for each in catalog if each.id for fault in _in_entry(each)]
    unused = {each.id for each in catalogs.read(source) if each.id} - {each.id for each in catalog}
    return found + [f"no longer in the English: {str(id_)[:70]!r}" for id_ in unused]


def _in_entry(message: Message) -> Iterator[str]:
    english, japanese = catalogs.english(message), catalogs.japanese(message)
    if not japanese or message.fuzzy:
        yield "stale" if japanese else "missing"
        return
    if TWO_WORDS.search(CODE.sub("", english)) and not JAPANESE.search(japanese) and japanese == english:
        yield "still in English"
    for term, word in KEPT_APART.items():
        if re.search(term, english, re.IGNORECASE) and word not in japanese:
            yield f"lacks {word}"
    if "message" in message.auto_comments and _fields(english) != _fields(japanese):
        yield f"must have the fields {sorted(_fields(english))}"
    if "prose" in message.auto_comments:
        yield from _in_markdown(english, japanese)


def _fields(text: str) -> set[str]:
    try:
        return {
            f"{name}!{how}:{spec}" for _, name, spec, how in Formatter().parse(text) if name and name.isidentifier()
        }
    except ValueError:  # A lone brace, in a message that is never formatted.
        return set()


def _in_markdown(english: str, japanese: str) -> Iterator[str]:
    before, after = (BeautifulSoup(render(text), "html.parser") for text in (english, japanese))
    if _targets(before) != _targets(after):
        yield "must have the same links and figures"
    for tag in ("h1", "h2", "h3", "tr", "li", "pre"):
        if len(before.find_all(tag)) != len(after.find_all(tag)):
            yield f"must have as many <{tag}>"
    for code in after.find_all("code"):
        code.decompose()
    if "**" in after.get_text():
        yield "has ** that is not read as bold; put brackets and punctuation outside it"
    if re.search(rf"[、。\u3040-\u30ff\u4e00-\u9fff]\n{JAPANESE.pattern}", "|".join(p.text for p in after.select("p"))):
        yield "has a line break inside a paragraph, which shows as a space"


def _targets(page: BeautifulSoup) -> Counter[str]:
    return Counter(str(tag.get("href") or tag.get("src")) for tag in page.select("a[href], img"))
