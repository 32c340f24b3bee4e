"""Settings, from the environment or a .env file. The environment wins."""

import io
import json
import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from workbook import course
from workbook.errors import WorkbookError

MODES = ("replay", "live", "local")
NAMES = [
    f"WORKBOOK_{name}"
    for name in "MODE MODEL BUDGET_USD LOCAL_URL LOCAL_MODEL LOCAL_KEY BROWSER PROGRESS ENV_FILE".split()
]
SECRETS = [
    "AWS_ACCESS_KEY_ID",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_SESSION_TOKEN",
    "AWS_BEARER_TOKEN_BEDROCK",
    "OPENAI_API_KEY",
    "WORKBOOK_LOCAL_KEY",
]


@dataclass(frozen=True)
class Settings:
    mode: str
    model: str
    budget_usd: float
    local_url: str
    local_model: str
    values: dict[str, str] = field(repr=False)
    """The environment over the .env file, secrets included."""

    def get(self, name: str) -> str:
        return self.values.get(name, "")


def values() -> dict[str, str]:
    return _env_file() | {name: value.strip() for name, value in os.environ.items() if value.strip()}


def secrets(among: Mapping[str, str]) -> dict[str, str]:
    """Each credential's value, with its name. A short one is a dummy, and might be an ordinary word."""
    return {among[name]: name for name in SECRETS if len(among.get(name, "")) >= 12}


def load(mode: str | None = None) -> Settings:
    given = values()
    mode = (given.get("WORKBOOK_MODE", "replay") if mode is None else str(mode)).strip("\"' ").lower()
    if mode not in MODES:
        raise WorkbookError(f"There is no mode {mode!r}. Set WORKBOOK_MODE or mode= to replay, live or local.")
    return Settings(
        mode=mode,
        model=given.get("WORKBOOK_MODEL") or course.models()["names"]["claude"],
        budget_usd=_dollars(given.get("WORKBOOK_BUDGET_USD", "1")),
        local_url=given.get("WORKBOOK_LOCAL_URL", "http://127.0.0.1:11434/v1"),
        local_model=given.get("WORKBOOK_LOCAL_MODEL", ""),
        values=given,
    )


def _dollars(text: str) -> float:
    try:
        amount = float(text.removeprefix("$"))
    except ValueError:
        amount = math.nan
    if not 0 <= amount < math.inf:
        raise WorkbookError(f"WORKBOOK_BUDGET_USD is {text!r}. Give it dollars as a number, such as 0.50.")
    return amount


def _env_file() -> dict[str, str]:
    if chosen := os.environ.get("WORKBOOK_ENV_FILE"):
        return _parse(Path(chosen))
    # Notepad adds ".txt" to the name unless it is told not to.
    places = [folder / name for folder in (Path.cwd(), course.root()) for name in (".env", ".env.txt")]
    return next((_parse(path) for path in places if path.is_file()), {})


def _parse(path: Path) -> dict[str, str]:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise WorkbookError(f"{path} cannot be read: {error.strerror}.") from None
    found = {}
    for line in parse_stream(io.StringIO(raw.decode(json.detect_encoding(raw), "replace"))):
        name = (line.key or "").upper()
        # The line itself may hold a secret, so only its number is shown.
        if line.error or (name and line.value is None):
            blank_above = re.match(r"\s*", line.original.string)[0].count("\n")  # type: ignore[index]
            raise WorkbookError(f"Line {line.original.line + blank_above} of {path} is not in the form NAME=value.")
        if name.startswith("WORKBOOK_") and name not in NAMES:
            raise WorkbookError(f"{path} sets {name}, which is not one of {', '.join(NAMES)}.")
        if line.value and line.value.strip():
            found[name] = line.value.strip()
    return found
