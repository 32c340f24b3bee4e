"""What was copied into a course folder, kept there in .workbook.json. It tells the learner's work from ours."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from workbook import course, language
from workbook.errors import WorkbookError
from workbook.language import tr

FORMAT = 1


@dataclass
class Record:
    files: dict[str, str] = field(default_factory=dict)
    """The fingerprint that each file had when it was copied."""
    carried: list[str] = field(default_factory=list)
    """Fingerprints of the work that has come over from the clone, so that none comes twice."""
    behind: list[str] = field(default_factory=list)
    """The worked lessons, and other changed files, that have a newer version."""
    language: str = "en"
    """The one that was last chosen for this folder with --lang."""

    def as_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1, sort_keys=True).encode() + b"\n"


class Damaged(WorkbookError):
    """The file is there, but it does not hold a record."""


def empty_record(folder: Path) -> Record:
    """A learner's folder has Japanese notebooks only if that language was chosen, so a lost choice can be guessed."""
    is_a_source = folder == course.SHIPPED or course.is_clone(folder)
    return Record(language="ja" if not is_a_source and course.notebooks(folder, "ja") else "en")


def load(folder: Path) -> Record:
    """An empty record if there is none, as in a folder that the first release made."""
    path = folder / course.RECORD
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise WorkbookError(
                tr("{folder} was made by a newer workbook, and is left as it is. Upgrade the package.", folder=folder)
            )
        return Record(
            files={name: str(fingerprint) for name, fingerprint in stored["files"].items()},
            carried=[str(fingerprint) for fingerprint in stored["carried"]],
            behind=[str(part) for part in stored["behind"]],
            language=str(stored.get("language", "en")),
        )
    except FileNotFoundError:
        return empty_record(folder)
    except ValueError, TypeError, KeyError, AttributeError:
        raise Damaged(tr("{path} is damaged.", path=path)) from None


def language_of(folder: Path) -> str:
    try:
        return load(folder).language
    except Damaged:
        return empty_record(folder).language


def lesson_part(number: str, lang: language.Language) -> str:
    """What `behind` calls one edition of a lesson: "01" or "ja/01"."""
    return number if lang == "en" else f"{lang}/{number}"


def command_for(folder: Path, lang: language.Language) -> str:
    """What to type before `reset`, so that it puts back this edition whichever language is in use by then."""
    is_only_english = lang == language.current() == "en" and not course.notebooks(folder, "ja")
    return course.command(folder) if is_only_english else f"{course.command(folder)} --lang {lang}"


def newer_version(name: str) -> list[str]:
    """The lines for a lesson's banner: none, unless the learner has worked in it and it has a newer version."""
    try:
        behind = load(course.root()).behind
    except OSError, WorkbookError:
        return []  # `workbook` reports this. It must not stop a lesson.
    lang = course.edition_here()
    if lesson_part(name, lang) not in behind:
        return []
    return [
        tr("A newer version of this lesson exists. This notebook holds your work, so it was not changed."),
        tr(
            "To get the new one, run `{command} reset {name}` in a terminal. Your version is kept beside it.",
            command=command_for(course.root(), lang),
            name=name,
        ),
    ]
