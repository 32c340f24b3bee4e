"""Where the course's notebooks and data are."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from workbook.errors import WorkbookError

_PACKAGE = Path(__file__).parent
BUNDLED = _PACKAGE / "_course"
"""The copy inside an installed wheel."""
SHIPPED = BUNDLED if BUNDLED.is_dir() else _PACKAGE.parents[1]


def root() -> Path:
    """The course folder that we are in, or else the copy that came with the package."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "data" / "cassettes").is_dir() and (folder / "data" / "models.toml").is_file():
            return folder
    return SHIPPED


def data(name: str) -> Path:
    return root() / "data" / name


def cassette(number: str) -> Path:
    return data(f"cassettes/{number}.json")


def notebooks(folder: Path | None = None) -> dict[str, Path]:
    """Each lesson's notebook by its number. Copies such as "01_x-Copy1.ipynb" are not lessons."""
    paths = sorted(((folder or root()) / "notebooks").glob("*.ipynb"))
    return {path.name[:2]: path for path in paths if re.fullmatch(r"\d\d_[a-z0-9_]+", path.stem)}


def number_of(name: str) -> str | None:
    """The lesson that "1", "01" or "notebooks/01_converse_tool_use.ipynb" means, if any."""
    stem = Path(name.strip()).stem.lower()
    known = notebooks(SHIPPED) | notebooks()
    return next((number for number, path in known.items() if stem.zfill(2) in (number, path.stem)), None)


def select(names: list[str], folder: Path | None = None) -> dict[str, Path]:
    """The notebooks of the named lessons in course order, or all of them."""
    known = notebooks(folder)
    for name in names:
        if number_of(name) not in known:
            raise unknown(name)
    chosen = {number_of(name) for name in names}
    return {number: path for number, path in known.items() if number in chosen or not names}


def unknown(name: str, otherwise: str = "") -> WorkbookError:
    return WorkbookError(f"There is no lesson {name!r}. The lessons are {', '.join(notebooks())}.{otherwise}")


def models() -> dict[str, Any]:
    """Model names and prices."""
    return _read_models(data("models.toml"))


@cache
def _read_models(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        for given, produced in [table["unlisted_price"], *table["prices"].values()]:
            if min(given, produced) < 0:
                raise ValueError("a price is below zero")
        table["prices_as_of"], table["names"]["claude"]  # noqa: B018
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise WorkbookError(f"{path} cannot be read as the model table: {error!r}") from None
    return table
