"""Clearing away an earlier handout, so that a folder never holds a mixture of two."""

from collections.abc import Iterable
from pathlib import Path

from pypdf import PdfReader

from workbook.commands.handout.documents import NAME
from workbook.errors import WorkbookError
from workbook.language import tr


def remove(folder: Path, names: Iterable[str]) -> None:
    """If someone else's file has one of the names, nothing is removed."""
    paths = [folder / f"{name}{suffix}" for name in names for suffix in (".pdf", ".html")]
    present = [path for path in paths if path.exists()]
    for path in present:
        if not _is_ours(path):
            raise WorkbookError(
                tr(
                    "{path} is not part of an earlier handout, so it is not replaced. "
                    "Move it, or choose another folder.",
                    path=path,
                )
            )
    for path in present:
        path.unlink()


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(1000)
    if path.suffix == ".html":
        return f"<title>{NAME}: ".encode() in start
    return start.startswith(b"%PDF") and _title(path).startswith(f"{NAME}: ")


def _title(pdf: Path) -> str:
    try:
        about = PdfReader(pdf).metadata
        return str(about.title) if about else ""
    except Exception:  # pypdf raises errors of many kinds for a file that is damaged or locked.
        return ""
