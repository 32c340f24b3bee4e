"""Where the course's notebooks and data are."""

import json
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, get_args

lazy from pydantic_core import SchemaValidator
lazy from pydantic_core import core_schema as schema

from workbook import language
from workbook.errors import WorkbookError, cause_of
from workbook.language import tr
from workbook.sentences import joined

_PACKAGE = Path(__file__).parent
BUNDLED = _PACKAGE / "_course"
"""The copy inside an installed wheel."""
SHIPPED = BUNDLED if BUNDLED.is_dir() else _PACKAGE.parents[1]
"""The course as it came with the package. The manifest and data/lessons are always read from here."""
WORKING_COPY = "my-course"
"""The learner's own course folder inside a clone. Git ignores it."""
RECORD = ".workbook.json"


@dataclass(frozen=True)
class Part:
    title: str
    learn: str = ""
    """With none, the part is left out of lesson 00's table of parts."""


@dataclass(frozen=True)
class Entry:
    """A lesson as the manifest, data/course.toml, lists it."""

    part: Part
    file: str
    learn: str
    keeps: str = ""
    """The name of a folder that the lesson makes for the learner to keep, if it makes one."""
    reading_minutes: int = 0
    exercise_minutes: int = 0
    """Both are estimates, which tools/generate.py writes."""

    @property
    def number(self) -> str:
        return self.file.partition("_")[0]


def root() -> Path:
    """The course folder that we are in, or else the copy that came with the package."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if is_course(folder):
            return folder
    return SHIPPED


def is_course(folder: Path) -> bool:
    """True of a clone too."""
    if (folder / RECORD).is_file():
        return True
    return (folder / "data" / "cassettes").is_dir() and (folder / "data" / "models.toml").is_file()


def is_clone(folder: Path) -> bool:
    """Whether this is the project's source, from git or from a ZIP file. A learner's folder has no manifest."""
    return folder != BUNDLED and (folder / "data" / "course.toml").is_file()


def clone_around(folder: Path) -> Path | None:
    """The clone whose working copy this is, if it is one."""
    if folder.name == WORKING_COPY and is_clone(folder.parent):
        return folder.parent
    return None


def learners_folder() -> Path | None:
    """Where the learner works: the course folder that we are in, or a clone's working copy, even if not yet made."""
    folder = root()
    if folder == BUNDLED:
        return None
    return folder / WORKING_COPY if is_clone(folder) else folder


def in_use() -> Path:
    """As `root`, but in a clone that has a working copy, the working copy."""
    folder = learners_folder()
    return folder if folder and is_course(folder) else root()


def command(folder: Path | None = None) -> str:
    """What to type for `workbook` in a course folder. In a clone that uv has installed, uv comes first."""
    folder = folder or root()
    for place in (folder, folder.parent):
        if is_clone(place) and (place / "uv.lock").is_file():
            return "uv run workbook"  # English: a command.
    return "workbook"


def data(name: str) -> Path:
    return root() / "data" / name


def cassette(number: str) -> Path:
    return data(f"cassettes/{number}.json")


def lesson_folder(number: str) -> Path:
    """Where a lesson's script, checks, answers and quiz are."""
    return SHIPPED / "data" / "lessons" / number


def script(number: str) -> Path:
    """A lesson's script: the course folder's own if it has one, or else the shipped one, which may not exist."""
    own = data(f"lessons/{number}/script.yaml")
    in_an_older_folder = data(f"scripts/{number}.yaml")
    for path in (own, in_an_older_folder):
        if path.is_file():
            return path
    return lesson_folder(number) / "script.yaml"


@cache
def lessons() -> dict[str, Entry]:
    """Every lesson of the course by its number, in order."""
    path = SHIPPED / "data" / "course.toml"
    entries: dict[str, Entry] = {}
    try:
        manifest = tomllib.loads(path.read_text(encoding="utf-8"))
        for about_part in manifest["part"]:
            listed = about_part.pop("lesson")
            part = Part(**about_part)
            for fields in listed:
                entry = Entry(part, **fields)
                if entry.number in entries:
                    raise ValueError(tr("two lessons have the number {number}", number=entry.number))
                entries[entry.number] = entry
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise WorkbookError(
            tr("{path} cannot be read: {kind}: {error}", path=path, kind=type(error).__name__, error=error)
        ) from None
    return entries


def edition(folder: str, lang: language.Language | None = None) -> str:
    """Where "notebooks" or "docs" are in a language, by default the learner's: "notebooks", or "notebooks/ja"."""
    lang = lang or language.current()
    return folder if lang == "en" else f"{folder}/{lang}"


def shared_by_editions(folder: Path) -> Path:
    """The folder itself, except that notebooks/ja leads to notebooks."""
    editions = [root() / edition("notebooks", lang) for lang in get_args(language.Language)]
    return root() / "notebooks" if folder in editions else folder


def edition_here() -> language.Language:
    """That of the notebook that is running, whose kernel starts in its folder. Its messages may be in another."""
    return "ja" if Path.cwd().is_relative_to(root() / edition("notebooks", "ja")) else "en"


def title(number: str) -> str:
    """The shipped notebook's heading, such as "02 · The agent loop". If that is lost, its file name stands in."""
    path = SHIPPED / edition("notebooks") / lessons()[number].file
    try:
        for cell in json.loads(path.read_bytes())["cells"]:
            first_line = "".join(cell["source"]).partition("\n")[0]
            if cell["cell_type"] == "markdown" and first_line.startswith(f"# {number} · "):
                return first_line.removeprefix("# ")
    except OSError, ValueError, TypeError, KeyError:
        pass  # In a clone, the shipped notebook may be the one that a learner has worked in.
    return path.stem


def notebooks(folder: Path | None = None, lang: language.Language = "en") -> dict[str, Path]:
    """The lessons that a course folder holds, by number. No other notebook in it is a lesson."""
    inside = (folder or root()) / edition("notebooks", lang)
    paths = {number: inside / entry.file for number, entry in lessons().items()}
    return {number: path for number, path in paths.items() if path.is_file()}


def number_of(name: str) -> str | None:
    """The lesson that "1", "01" or "notebooks/01_converse_tool_use.ipynb" means, if any."""
    name = unicodedata.normalize("NFKC", name)  # A Japanese input method types "０１".
    stem = Path(name.strip()).name.lower().removesuffix(".ipynb")
    for number, entry in lessons().items():
        if stem in (number, str(int(number)), Path(entry.file).stem):
            return number
    return None


def select(names: list[str], folder: Path | None = None) -> dict[str, Path]:
    """The notebooks of the named lessons in course order, or all that the folder holds."""
    folder = folder or root()
    present = notebooks(folder)
    if not names:
        return present
    chosen = set()
    for name in names:
        number = number_of(name)
        if number is None:
            raise unknown(name)
        if number not in present:
            path = folder / "notebooks" / lessons()[number].file
            raise WorkbookError(
                tr(
                    "Lesson {number} is missing: there is no {path}. Run `{command}` to add it.",
                    number=number,
                    path=path,
                    command=command(),
                )
            )
        chosen.add(number)
    return {number: path for number, path in present.items() if number in chosen}


def unknown(name: str, otherwise: str = "") -> WorkbookError:
    return WorkbookError(
        joined(
            tr("There is no lesson {name!r}. The lessons are {lessons}.", name=name, lessons=", ".join(lessons())),
            otherwise,
        )
    )


def models() -> dict[str, Any]:
    """Model names and prices. A table that the learner has changed does not follow upgrades, so ours fills its gaps."""
    own = _read_models(data("models.toml"))
    shipped = _read_models(SHIPPED / "data" / "models.toml")
    new_names = {name: model for name, model in shipped["names"].items() if name not in own["names"]}
    new_prices = {model: price for model, price in shipped["prices"].items() if model not in own["prices"]}
    return own | {"names": own["names"] | new_names, "prices": own["prices"] | new_prices}


@cache
def _read_models(path: Path) -> dict[str, Any]:
    """Uses pydantic's own validator without its classes, which would slow down every `start`."""
    field = schema.typed_dict_field
    price = schema.list_schema(schema.float_schema(ge=0, allow_inf_nan=False), min_length=2, max_length=2)
    names = schema.typed_dict_schema(
        {"claude": field(schema.str_schema())}, extra_behavior="allow", extras_schema=schema.str_schema()
    )
    table = {
        "prices_as_of": field(schema.any_schema()),
        "unlisted_price": field(price),
        "names": field(names),
        "prices": field(schema.dict_schema(values_schema=price)),
    }
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return SchemaValidator(schema.typed_dict_schema(table)).validate_python(stored)
    except (OSError, ValueError) as error:
        raise WorkbookError(
            tr("{path} cannot be read as the model table: {cause}", path=path, cause=cause_of(error))
        ) from None
