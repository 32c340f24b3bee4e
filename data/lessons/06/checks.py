"""The checks of lesson 06. Each exercise in lesson.toml names its function here."""

import re
import string
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from strands import Agent
from strands.vended_tools import handoff_to_user

from workbook.language import translator
from workbook.practice.checking import Wrong, case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.samples.guard import Guard, anything
from workbook.wire import transcript
from workbook.wire.protocols import Json

tr = translator(__file__)


def _verdict(allowed: bool) -> str:
    return tr("allowed") if allowed else tr("refused")


def only_what_is_needed(minutes_guard: Any) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        top = Path(temporary).resolve()
        (top / "folder/drafts").mkdir(parents=True)
        with case(tr("making the guard")):
            guard = minutes_guard(top / "folder")
            require(
                hasattr(guard, "allows"), tr("Expected a Guard, and got {guard!r}.", guard=guard)
            )
        for path, readable, writable, because in [
            (
                "folder/agenda.txt",
                True,
                False,
                tr("All of the folder may be read, and only drafts may be changed."),
            ),
            ("folder/drafts/minutes.txt", True, True, tr("All three tools may work in drafts.")),
            (
                "folder/drafts/2027/minutes.txt",
                True,
                True,
                tr("A folder in drafts is inside drafts."),
            ),
            (
                "folder/old/drafts/minutes.txt",
                True,
                False,
                tr("That is another folder named drafts."),
            ),
            ("folder/drafts-old/minutes.txt", True, False, tr("drafts-old is not inside drafts.")),
            (
                "folder/drafts/../../pay.txt",
                False,
                False,
                tr("That path climbs out of the folder."),
            ),
            ("folder-private/pay.txt", False, False, tr("That is outside the folder.")),
        ]:
            for name, allowed in {"read": readable, "write": writable, "edit": writable}.items():
                with case(tr("{name} on {path}", name=name, path=path)):
                    expect(
                        _verdict(guard.allows(name, {"path": str(top / path)})),
                        _verdict(allowed),
                        because,
                    )
        for name in sorted(guard.rules.keys() - {"read", "write", "edit"}):
            with case(tr("a call to {name}", name=name)):
                raise Wrong(
                    tr(
                        "Expected no rule for {name}, and there is one. The job does not need that tool.",
                        name=name,
                    )
                )


def mend_a_rule(only_cat: Any) -> None:
    for command in ["cat agenda.txt", "cat room_2.txt"]:
        with case(repr(command)):
            answer = only_cat({"command": command})
            require(
                answer is True,
                tr(
                    "Expected True, and got {answer!r}. The guard accepts only True itself.",
                    answer=answer,
                ),
            )
    for command, because in {
        "cat agenda.txt; rm agenda.txt": tr("After the semicolon comes a second command."),
        "cat ../office-private/pay.txt": tr("That file is in another folder."),
        "cat agenda.txt\nrm agenda.txt": tr("A newline starts a second command too."),
        "cat $(rm agenda.txt).txt": tr("The shell runs what is inside $(...)."),
        "cat agenda.txt > sign.txt": tr("That overwrites a file."),
        "cat *.txt": tr("Say which characters a name may have, not which it may not."),
        "rm sign.txt; cat agenda.txt": tr("The command must be cat from its very start."),
        "cat agenda/txt": tr("In a pattern, a bare dot matches any character."),
        "cat agenda.txt\n": tr(
            "Nothing may follow the name. In a pattern, $ also matches before a last newline."
        ),
        "cat\nagenda.txt": tr("That is two commands. In a pattern, \\s also matches a newline."),
        "cat agenda.txt sign.txt": tr("Only one file may be named."),
        "cat .txt": tr("A name has at least one character."),
        "cat Agenda.txt": tr("Only a to z, 0 to 9 and _ may be in a name."),
    }.items():
        with case(repr(command)):
            expect(
                _verdict(Guard(shell=only_cat).allows("shell", {"command": command})),
                _verdict(False),
                because,
            )
    for command in _one_character_changed("cat a.txt"):
        with case(repr(command)):
            expect(
                _verdict(Guard(shell=only_cat).allows("shell", {"command": command})),
                _verdict(bool(re.fullmatch(r"cat [a-z0-9_]+\.txt", command))),
                tr(
                    "Allow cat, one space, a name of a to z, 0 to 9 and _, and .txt. Allow nothing else."
                ),
            )


def _one_character_changed(command: str) -> Iterator[str]:
    """With one left out, added or replaced. Python also counts é as a letter, and ２ as a digit."""
    for place in range(len(command) + 1):
        for character in ["", *string.printable, *"é会２\N{IDEOGRAPHIC SPACE}"]:
            yield command[:place] + character + command[place:]
            yield command[:place] + character + command[place + 1 :]


def _asks(*questions: str) -> Json:
    return {"call": [{"handoff_to_user": {"message": question}} for question in questions]}


def see_it_through(see_through: Any) -> None:
    answers = {"How many?": "six", "Which day?": "Thursday"}
    asked: list[str] = []

    def ask(question: Any) -> str:
        require(
            str(question) in answers,
            tr("Expected ask to be given the question, which is an interrupt's reason."),
        )
        asked.append(question)
        return answers[question]

    for description, turns, expected in [
        (tr("the agent asks nothing"), [], []),
        (tr("one question"), [_asks("How many?")], ["six"]),
        (
            tr("a question, and then another"),
            [_asks("How many?"), _asks("Which day?")],
            ["six", "Thursday"],
        ),
        (tr("two questions in one turn"), [_asks("How many?", "Which day?")], ["six", "Thursday"]),
        (tr("the same question, four times"), [_asks("How many?")] * 4, ["six"] * 4),
    ]:
        with case(description):
            asked.clear()
            agent = Agent(
                model=ScriptedModel(*turns, {"say": "Done."}),
                tools=[handoff_to_user],
                hooks=[Guard(handoff_to_user=anything)],
                callback_handler=None,
            )
            result = see_through(agent, "Book a room.", ask)
            require(
                hasattr(result, "stop_reason"),
                tr("Expected the agent's result, and got {result!r}.", result=result),
            )
            expect(
                result.stop_reason,
                "end_turn",
                tr("This result is of an agent that is still waiting for an answer."),
            )
            heard = [
                part.text for part in transcript.parts(agent.messages) if part.kind == "result"
            ]
            expect(heard, expected, tr("Each question gets what ask returns for that question."))
            expect(
                len(asked),
                len(expected),
                tr("This is how often ask was called. Ask once for each."),
            )
            task = agent.messages[0]["content"]
            expect(
                task, [{"text": "Book a room."}], tr("This is the task that the agent was given.")
            )
