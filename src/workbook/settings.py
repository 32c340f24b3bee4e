"""Settings, from the environment and from .env files. The environment wins, and then the nearest file."""

import io
import json
import math
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, get_args

from dotenv.parser import Binding, parse_stream

from workbook import course, redaction
from workbook.errors import WorkbookError
from workbook.language import Language, marked, tr

Mode = Literal["replay", "live", "local"]
NAMES = (
    "WORKBOOK_MODE",
    "WORKBOOK_LANG",
    "WORKBOOK_MODEL",
    "WORKBOOK_BUDGET_USD",
    "WORKBOOK_LOCAL_URL",
    "WORKBOOK_LOCAL_MODEL",
    "WORKBOOK_LOCAL_KEY",
    "WORKBOOK_BROWSER",
    "WORKBOOK_PROGRESS",
    "WORKBOOK_PROJECTS",
    "WORKBOOK_ENV_FILE",
)
FILE_NAMES = (".env", ".env.txt")
"""Notepad adds ".txt" to a name unless it is told not to."""
ENVIRONMENT = marked("the environment")
VARIABLE_NAME = re.compile(r"[A-Z_][A-Z0-9_.]*")
SECOND_SETTING = re.compile(r"(WORKBOOK|AWS)_\w+\s*=", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Place:
    """The environment, or one file."""

    name: str
    values: dict[str, str] = field(repr=False)

    @property
    def is_environment(self) -> bool:
        return self.name == ENVIRONMENT

    def __str__(self) -> str:
        return tr(ENVIRONMENT) if self.is_environment else self.name


@dataclass(frozen=True)
class Settings:
    mode: Mode
    model: str
    budget_usd: float
    local_url: str
    local_model: str
    places: list[Place]

    def get(self, name: str) -> str:
        return merged(self.places).get(name, "")


def load() -> Settings:
    found = places()
    given = merged(found)
    language_named(given.get("WORKBOOK_LANG", "en"))
    return Settings(
        mode=mode_named(given.get("WORKBOOK_MODE", "replay")),
        model=given.get("WORKBOOK_MODEL") or course.models()["names"]["claude"],
        budget_usd=_dollars(given.get("WORKBOOK_BUDGET_USD", "1")),
        local_url=given.get("WORKBOOK_LOCAL_URL", "http://127.0.0.1:11434/v1"),
        local_model=given.get("WORKBOOK_LOCAL_MODEL", ""),
        places=found,
    )


def values() -> dict[str, str]:
    return merged(places())


def merged(found: list[Place]) -> dict[str, str]:
    return {name: value for place in reversed(found) for name, value in place.values.items()}


def mode_named(text: object) -> Mode:
    name = _as_a_word(text)
    for mode in get_args(Mode):
        if mode == name:
            return mode
    raise WorkbookError(
        tr("There is no mode {name!r}. Set WORKBOOK_MODE or mode= to replay, live or local.", name=name)
    )


def language_named(text: object) -> Language:
    """Also takes a locale's name, such as ja_JP.UTF-8."""
    code = re.split(r"[-_.]", _as_a_word(text))[0]
    for known in get_args(Language):
        if known == code:
            return known
    raise WorkbookError(tr("There is no language {text!r}. Set WORKBOOK_LANG, lang= or --lang to en or ja.", text=text))


def _as_a_word(text: object) -> str:
    """Without quotes, capitals, or the full-width letters that a Japanese input method types."""
    return unicodedata.normalize("NFKC", str(text)).strip("\"' ").lower()


def _dollars(text: str) -> float:
    try:
        amount = float(text.removeprefix("$"))
    except ValueError:
        amount = math.nan
    if not 0 <= amount < math.inf:
        raise WorkbookError(
            tr("WORKBOOK_BUDGET_USD is {text!r}. Give it dollars as a number, such as 0.50.", text=text)
        )
    return amount


def places() -> list[Place]:
    """Every place that applies, the one that wins first."""
    environment = _environment()
    found = [environment, *map(_file, _files(environment.values))]
    for place in found:
        redaction.remember_variables(place.values)
    return found


def despite_faults(name: str) -> str:
    """One setting, even if others cannot be read."""
    environment = {key.upper(): value.strip() for key, value in os.environ.items()}
    found = [environment.get(name, "")]
    for path in _files(environment):
        with suppress(WorkbookError):
            found += [(line.value or "").strip() for line in _lines(path) if (line.key or "").upper() == name]
    return next(filter(None, found), "")


def _files(environment: dict[str, str]) -> list[Path]:
    chosen = environment.get("WORKBOOK_ENV_FILE")
    if chosen:
        return [Path(chosen).expanduser()]
    return [folder / name for folder in _folders() for name in FILE_NAMES if (folder / name).is_file()]


def _folders() -> list[Path]:
    """From here up to the course's folder, and for a working copy, the clone around it."""
    here, root = Path.cwd(), course.root()
    if not here.is_relative_to(root):
        return [here, root]
    top = course.clone_around(root) or root
    return [folder for folder in (here, *here.parents) if folder.is_relative_to(top)]


def _environment() -> Place:
    found: dict[str, str] = {}
    for name, value in os.environ.items():
        if _looks_like_ours(name.upper()):
            name = name.upper()
            _check_known(name, tr(ENVIRONMENT))
        _note(found, name, value, tr(ENVIRONMENT))
    return Place(ENVIRONMENT, found)


def _lines(path: Path) -> list[Binding]:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise WorkbookError(tr("{path} cannot be read: {cause}.", path=path, cause=error.strerror)) from None
    return list(parse_stream(io.StringIO(raw.decode(json.detect_encoding(raw), "replace"))))


def _file(path: Path) -> Place:
    found: dict[str, str] = {}
    for line in _lines(path):
        if line.key is None and not line.error:
            continue  # A comment.
        name = (line.key or "").upper()
        if not VARIABLE_NAME.fullmatch(name) or line.value is None or SECOND_SETTING.search(line.value):
            # The line itself may hold a secret, so only its number is shown.
            raise WorkbookError(
                tr("Line {number} of {path} is not in the form NAME=value.", number=_number_of(line), path=path)
            )
        if name == "WORKBOOK_ENV_FILE":
            raise WorkbookError(tr("{path} sets {name}, which only the environment can set.", path=path, name=name))
        if _looks_like_ours(name):
            _check_known(name, str(path))
        _note(found, name, line.value, str(path))
    return Place(str(path), found)


def _number_of(line: Binding) -> int:
    text = line.original.string
    blank_lines_above = text[: len(text) - len(text.lstrip())].count("\n")
    return line.original.line + blank_lines_above


def _looks_like_ours(name: str) -> bool:
    if re.match(r"WORKBOOK[\W_]", name):
        return True
    misspelt = name.startswith("W") and get_close_matches(name, NAMES, cutoff=0.9)
    return bool(misspelt)


def _check_known(name: str, where: str) -> None:
    if name not in NAMES:
        raise WorkbookError(
            tr(
                "A setting in {where} is named {name}, which is not one of {known}.",
                where=where,
                name=name,
                known=", ".join(NAMES),
            )
        )


def _note(found: dict[str, str], name: str, value: str, where: str) -> None:
    """An empty value sets nothing."""
    value = value.strip()
    if not value:
        return
    if found.get(name, value) != value and name.startswith(("WORKBOOK_", "AWS_")):
        raise WorkbookError(
            tr("{name} is set twice in {where}, to different values. Keep one.", name=name, where=where)
        )
    found[name] = value
