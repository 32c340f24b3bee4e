"""A lesson's exercises and quiz, read from data/lessons/NN. docs/adding-a-lesson.md describes that folder."""

import importlib.util
import sys
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from workbook import course
from workbook.errors import WorkbookError
from workbook.language import tr, translator
from workbook.practice.judging import Check, Verdict, judge


@dataclass(frozen=True)
class WrongAnswer:
    name: str
    path: Path
    told: str
    """Words that the verdict on this answer must hold."""


@dataclass(frozen=True)
class Exercise:
    lesson: str
    number: int
    name: str
    """Also the name of its function in checks.py."""
    title: str
    hints: list[str]
    wrong: dict[str, str]
    """What each wrong answer must be told, by the wrong answer's name."""
    seconds: float = 5
    reread: list[str] = field(default_factory=list)
    """The numbers of the lessons that teach what it needs."""
    report: str = ""
    """The address of the bug report that it is drawn from, which gives the answer away."""
    shows: list[str] = field(default_factory=list)
    """In a project, the files of its solution/ folder that are shown as this exercise's solution."""

    @property
    def id(self) -> str:
        """As progress.json holds it, such as "01.2"."""
        return f"{self.lesson}.{self.number}"

    @property
    def solution_path(self) -> Path:
        return self._answer_path("solution")

    @property
    def other_path(self) -> Path:
        """A right answer that is written in another way."""
        return self._answer_path("other")

    def solution(self) -> str:
        if not self.shows:
            return self.solution_path.read_text(encoding="utf-8").strip()
        folder = course.lesson_folder(self.lesson) / "solution"
        files = [f"# {name}\n\n{(folder / name).read_text(encoding='utf-8')}" for name in self.shows]
        return "\n\n".join(files).strip()

    def wrong_answers(self) -> list[WrongAnswer]:
        return [WrongAnswer(name, self._answer_path(f"wrong_{name}"), told) for name, told in self.wrong.items()]

    def check(self) -> Check:
        """This imports the lesson's checks, and the SDKs that they use."""
        checks = _import_checks(self.lesson)
        if not hasattr(checks, self.name):
            raise WorkbookError(
                tr(
                    "{file} has no function {name}, which exercise {number} names.",
                    file=checks.__file__,
                    name=self.name,
                    number=self.number,
                )
            )
        return getattr(checks, self.name)

    def judge(self, answer: Any) -> Verdict:
        return judge(self.check(), answer, self.seconds)

    def _answer_path(self, kind: str) -> Path:
        return course.lesson_folder(self.lesson) / "answers" / f"{self.number}_{kind}.py"


@dataclass(frozen=True)
class Choice:
    letter: str
    text: str
    explanation: str


@dataclass(frozen=True)
class Question:
    lesson: str
    number: int
    name: str
    text: str
    right: str
    """The letter of the right choice."""
    choices: list[Choice]

    @property
    def id(self) -> str:
        """As progress.json holds it, such as "01.2"."""
        return f"{self.lesson}.{self.number}"


@dataclass(frozen=True)
class Material:
    lesson: str
    exercises: list[Exercise]
    questions: list[Question]
    discussion: str = ""
    """A question for an instructor to put to the class."""

    def translated(self) -> Material:
        """With its words in the learner's language."""
        return self.reworded(translator(course.lesson_folder(self.lesson) / "lesson.toml"))

    def reworded(self, new: Callable[[str], str]) -> Material:
        """With `new(text)` in place of each text that is written for people."""
        exercises = []
        for exercise in self.exercises:
            exercises.append(replace(exercise, title=new(exercise.title), hints=list(map(new, exercise.hints))))
        questions = []
        for question in self.questions:
            text = new(question.text)
            choices = [Choice(each.letter, new(each.text), new(each.explanation)) for each in question.choices]
            questions.append(replace(question, text=text, choices=choices))
        return Material(self.lesson, exercises, questions, new(self.discussion))

    def exercise(self, number: int) -> Exercise:
        for exercise in self.exercises:
            if exercise.number == number:
                return exercise
        raise WorkbookError(
            tr(
                "Lesson {lesson} has exercises 1 to {last}, and no {number!r}.",
                lesson=self.lesson,
                last=len(self.exercises),
                number=number,
            )
        )


@cache
def material(lesson: str) -> Material:
    """Read a lesson's lesson.toml. No check is imported until an answer is judged."""
    if lesson not in course.lessons():
        raise WorkbookError(tr("{name!r} is not a lesson of the course, so it has no exercises.", name=lesson))
    path = course.lesson_folder(lesson) / "lesson.toml"
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8"))
        exercises = [Exercise(lesson, **fields) for fields in stored["exercise"]]
        questions = [_question(lesson, **fields) for fields in stored["question"]]
    except (OSError, ValueError, TypeError, KeyError) as error:
        cause = f"{type(error).__name__}: {error}"
        raise WorkbookError(tr("{file} cannot be read: {cause}", file=path, cause=cause)) from None
    return Material(lesson, exercises, questions, stored.get("discussion", ""))


def _question(lesson: str, choices: dict[str, dict[str, str]], **fields: Any) -> Question:
    in_order = [Choice(letter, **choices[letter]) for letter in sorted(choices)]
    return Question(lesson, choices=in_order, **fields)


@cache
def _import_checks(lesson: str) -> ModuleType:
    path = course.lesson_folder(lesson) / "checks.py"
    # Python puts this name in some error messages, so the lessons' stored outputs hold it.
    spec = importlib.util.spec_from_file_location(f"workbook.exercises.lesson{lesson}", path)
    if not (path.is_file() and spec and spec.loader):
        raise WorkbookError(tr("Lesson {lesson} has no checks: {file} is missing.", lesson=lesson, file=path))
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module  # pydantic and dataclasses look a class's module up by name.
    spec.loader.exec_module(module)
    return module
