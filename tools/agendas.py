"""The agendas of a workshop. agendas.toml gives their steps, and the lessons' estimates give their times."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from tools import minutes
from workbook import WorkbookError, course

HEADS = ["Start", "Minutes", "What", "Exercises", "Skip from"]
ACTIVITIES = {
    "set-up": "Welcome. Everyone opens the course.",
    "break": "Break",
    "lunch": "Lunch",
    "spare": "Spare time, for discussion and catching up",
    "pairs": "In pairs: one plays the model for the other's agent",
    "own agent": "[An agent of your own](#the-last-step-an-agent-of-your-own)",
}
MOST_SPARE = 0.1
"""Of the whole length."""


@dataclass(frozen=True)
class Step:
    """A lesson, or an activity."""

    lesson: str = ""
    until: str = ""
    exercises: list[int] = field(default_factory=list)
    activity: str = ""
    minutes: int = 0

    def length(self) -> int:
        if self.activity:
            return self.minutes
        return minutes.reading(self.lesson, self.until) + minutes.exercises(self.lesson, self.exercises)

    def cells(self) -> list[str]:
        if self.activity:
            return [ACTIVITIES[self.activity], "", ""]
        return [course.title(self.lesson), ", ".join(map(str, self.exercises)), self.until]


@dataclass(frozen=True)
class Agenda:
    heading: str
    minutes: int
    steps: list[Step]

    def rows(self) -> list[list[str]]:
        self._check_order()
        spare = self._spare()
        rows = []
        start = 0
        for step in self.steps:
            length = step.length() or spare
            rows.append([f"{start // 60}:{start % 60:02}", str(length), *step.cells()])
            start += length
        return rows

    def _spare(self) -> int:
        planned = sum(step.length() for step in self.steps)
        spare = self.minutes - planned
        if not 0 < spare <= self.minutes * MOST_SPARE:
            raise WorkbookError(f"the steps of {self.heading!r} take {planned} minutes; change tools/agendas.toml")
        return spare

    def _check_order(self) -> None:
        lessons = [step.lesson for step in self.steps if step.lesson]
        for position, number in enumerate(lessons):
            lacking = sorted(builds_on(number) - set(lessons[:position]))
            if lacking:
                raise WorkbookError(f"in {self.heading!r}, lesson {number} needs {', '.join(lacking)} before it")


def read() -> list[Agenda]:
    stored = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    agendas = []
    for each in stored["agenda"]:
        agendas.append(Agenda(each["heading"], each["minutes"], [Step(**step) for step in each["steps"]]))
    return agendas


def builds_on(number: str) -> set[str]:
    opening = nbformat.read(course.notebooks(course.SHIPPED)[number], 4).cells[0].source
    line = opening.partition("Builds on:")[2].partition("\n")[0]
    return set(re.findall(r"\]\((\d+)_", line))
