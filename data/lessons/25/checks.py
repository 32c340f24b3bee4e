"""The checks of lesson 25. Each exercise in lesson.toml names its function here."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.samples import handbook

tr = translator(__file__)

LEAST_FOUND = 20
"""How many of the handbook's questions a search must still find the passage for."""


@contextmanager
def _index(texts: dict[str, str]) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE passages USING fts5(id UNINDEXED, body)")
        db.executemany("INSERT INTO passages VALUES (?, ?)", texts.items())
        yield db


def _match(db: sqlite3.Connection, expression: str) -> list[str]:
    sql = "SELECT id FROM passages WHERE passages MATCH ? ORDER BY rank, id LIMIT 3"
    try:
        return [name for (name,) in db.execute(sql, [expression])]
    except sqlite3.OperationalError as error:
        raise Wrong(
            tr(
                "FTS5 read {expression!r} as query syntax, and said: {error}",
                expression=expression,
                error=error,
            )
        ) from None


def an_exact_phrase(phrase: Any) -> None:
    texts = {
        "leave": "Ask for paid leave early.",
        "salary": "When you leave, you are paid.",
        "wifi": "The Wi-Fi is NOT for guests.",
        "screen": 'Fuji has a 55" screen.',
    }
    cases = [
        ("paid leave", ["leave"], tr("The words must be next to each other, and in this order.")),
        ("Wi-Fi", ["wifi"], tr("A hyphen is text.")),
        ("is NOT for", ["wifi"], tr("NOT is a word like any other.")),
        ('55" screen', ["screen"], tr("A double quote is text.")),
        ('early" OR "guests', [], tr("FTS5 must not read any of this as query syntax.")),
        ("gue*", [], tr("A star is text.")),
        ("paid\0leave", ["leave"], tr("A NUL counts as a space.")),
        ("", [], tr("An empty text matches nothing.")),
    ]
    with _index(texts) as db:
        for text, found, because in cases:
            with case(
                tr(
                    "phrase({text!r}), used to search {texts}",
                    text=text,
                    texts=list(texts.values()),
                )
            ):
                expression = phrase(text)
                require(
                    isinstance(expression, str),
                    tr("Expected a string, and got {expression!r}.", expression=expression),
                )
                got = [texts[name] for name in _match(db, expression)]
                expect(got, [texts[name] for name in found], because)


def _searches(cut: Any, passages: dict[str, str], queries: list[str]) -> list[list[str]]:
    """What each query finds, when `cut` makes the terms of the passages and of the queries."""

    def terms(text: str) -> list[str]:
        made = cut(text)
        is_terms = isinstance(made, list) and all(isinstance(term, str) for term in made)
        require(is_terms, tr("Expected a list of strings, and got {made!r}.", made=made))
        return made

    def expression(query: str) -> str:
        escaped = [term.replace('"', '""') for term in terms(query)]
        return " OR ".join(f'"{term}"' for term in escaped) or '""'

    with _index({name: " ".join(terms(text)) for name, text in passages.items()}) as db:
        return [_match(db, expression(query)) for query in queries]


def better_terms(cut: Any) -> None:
    cases = [
        ("ＶＰＮ", "remote-ja", tr("Full-width letters must match ordinary ones.")),
        ("ﾀｸｼｰ", "taxi-ja", tr("Half-width katakana must match ordinary katakana.")),
        ("鍵", "keys-ja", tr("A word of one kanji must be found.")),
        ("机", "earthquake-ja", tr("A word of one kanji must be found.")),
        ("上限", "overtime-ja", tr("A word of two characters must still be found.")),
        ("Overtime", "overtime-en", tr("English must still work.")),
    ]
    for query, passage, because in cases:
        with case(tr("searching the handbook for {query!r}", query=query)):
            (found,) = _searches(cut, handbook.PASSAGES, [query])
            require(
                passage in found,
                tr(
                    "Expected {passage} among the first three, and got {found}. {because}",
                    passage=passage,
                    found=found,
                    because=because,
                ),
            )
    with case(tr("searching for 会社 (company) and for 社会 (society)")):
        pair = {"company": "会社の話", "society": "社会の話"}
        firsts = [found[:1] for found in _searches(cut, pair, ["会社", "社会"])]
        expect(
            firsts,
            [["company"], ["society"]],
            tr("The order of the characters matters, so keep the pairs too."),
        )
    with case(tr("the handbook's questions")):
        questions = handbook.QUESTIONS
        results = _searches(cut, handbook.PASSAGES, [question.text for question in questions])
        hits = sum(
            question.passage in found for question, found in zip(questions, results, strict=True)
        )
        require(
            hits >= LEAST_FOUND,
            tr(
                "Recall at 3 is {hits} of {count}. It must be at least {least_found}.",
                hits=hits,
                count=len(questions),
                least_found=LEAST_FOUND,
            ),
        )


def check_the_numbers(unsupported: Any) -> None:
    passages = {
        "taxi-en": "The limit is 5,000 yen.",
        "leave-ja": "年に20日あります。",
        "rule-7": "A break is 1.5 hours.",
    }
    cases = [
        ("It is 5,000 yen. [taxi-en]", [], tr("That number is in the passage.")),
        (
            "It is 9,000 yen. [taxi-en]",
            ["9000"],
            tr("That number is not in the passage. Give it without commas."),
        ),
        ("It is 5000 yen. [taxi-en]", [], tr("Commas do not matter.")),
        (
            "It is 500 yen. [taxi-en]",
            ["500"],
            tr("A number does not count if it is only part of another."),
        ),
        (
            "You get 20 days. [taxi-en]",
            ["20"],
            tr("That number is in a passage that the answer does not cite."),
        ),
        ("20日、5,000円です。[leave-ja][taxi-en]", [], tr("Every cited passage counts.")),
        (
            "It is 1.5 hours. [rule-7]",
            [],
            tr("A digit inside a citation is not one of the answer's numbers."),
        ),
        ("It is 5 hours, or 15. [rule-7]", ["5", "15"], tr("1.5 is one number.")),
        (
            "It is 5,000 yen. [fares-en]",
            ["5000"],
            tr("A passage that was not retrieved supports nothing."),
        ),
        ("NOT FOUND", [], tr("This answer has no numbers.")),
    ]
    for answer, numbers, because in cases:
        with case(f"unsupported({answer!r}, {passages})"):  # English: it is only code.
            got = unsupported(answer, dict(passages))
            require(isinstance(got, set), tr("Expected a set, and got {got!r}.", got=got))
            expect(got, set(numbers), because)


def notes_for_each_user(memory_tools: Any) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _try_notes(memory_tools, Path(folder) / "notes.db")


def _try_notes(memory_tools: Any, path: Path) -> None:
    liked = "好きな会議室は Fuji です。"
    with case(tr("the tools' arguments")):
        remember, search = memory_tools(path, "aoki")
        arguments = [
            list(each.tool_spec["inputSchema"]["json"]["properties"]) for each in (remember, search)
        ]
        expect(
            arguments, [["fact"], ["query"]], tr("The model must not be able to choose the user.")
        )
    with case(tr("aoki saves a note, and searches for it")):
        remember(liked)
        expect(search("会議室"), [liked], tr("A user finds their own note, as it was written."))
    with case(tr("new tools for aoki, on the same file")):
        expect(memory_tools(path, "aoki")[1]("Fuji"), [liked], tr("The note must still be there."))
    for other in ("baba", "aok", "aoki-2", "a%", "o'hara"):
        with case(tr("the user {other!r} searches for 会議室", other=other)):
            expect(memory_tools(path, other)[1]("会議室"), [], tr("That is another user's note."))
    with case(tr("baba saves five notes about Fuji, and then each user searches for Fuji")):
        remember_for_baba, search_for_baba = memory_tools(path, "baba")
        for number in range(5):
            remember_for_baba(f"Fuji Fuji {number}")
        expect(
            search("Fuji"),
            [liked],
            tr("Other users' notes must not appear, or take all three places."),
        )
        expect(len(search_for_baba("Fuji")), 3, tr("A search gives the best three notes."))
    for query, found in [('NOT "Fuji', [liked]), ("?", [])]:
        with case(tr("aoki searches for {query!r}", query=query)):
            expect(search(query), found, tr("A query is text, and never query syntax."))
