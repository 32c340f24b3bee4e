"""Telling whether a file has been worked in, and making a notebook look as if it has never run."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from workbook.commands.copying.parts import Files
from workbook.files import as_bytes


def digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def notebook(name: str, content: bytes) -> dict[str, Any] | None:
    """None for any other kind of file, and for a notebook that is damaged."""
    if not name.endswith(".ipynb"):
        return None
    try:
        book = json.loads(content)
        for cell in book["cells"]:
            _work_in(cell)
        book["metadata"].get("workbook", {}).get("version")
    except ValueError, TypeError, KeyError, AttributeError:
        return None
    return book


def is_damaged(name: str, content: bytes) -> bool:
    return name.endswith(".ipynb") and notebook(name, content) is None


def is_json(content: bytes) -> bool:
    try:
        json.loads(content)
    except ValueError, RecursionError:
        return False
    return True


def fingerprint(name: str, content: bytes, outputs: bool = True) -> str:
    """Opening and saving a file does not change this. Editing it does, and so does running a notebook."""
    book = notebook(name, content)
    if book is None:
        return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
    cells = [_work_in(cell, outputs) for cell in book["cells"]]
    return digest([cell for cell in cells if cell["source"] or cell["outputs"]])


def fingerprints(files: Files, outputs: bool = True) -> dict[str, str]:
    return {name: fingerprint(name, content, outputs) for name, content in files.items()}


@cache
def first_release() -> dict[str, str]:
    """The fingerprints of the first release's files, since its folders have no record of their own."""
    return json.loads(Path(__file__).with_name("first_release.json").read_bytes())


def _work_in(cell: dict[str, Any], outputs: bool = True) -> dict[str, Any]:
    shown = cell.get("outputs", []) if outputs else []
    return {
        "kind": cell["cell_type"],
        "source": "".join(cell["source"]),
        "tags": cell.get("metadata", {}).get("tags", []),
        "outputs": "".join(map(_text_of, shown)),
    }


def _text_of(output: dict[str, Any]) -> str:
    """The same text, however an editor has split it into lines."""
    forms = [output.get("text", ""), output.get("evalue", "")]
    forms += [form for _, form in sorted(output.get("data", {}).items())]
    return "".join("".join(map(str, form)) if isinstance(form, list) else str(form) for form in forms)


def not_yet_run(name: str, content: bytes, version: str) -> bytes:
    """A notebook also notes its version, because JupyterLab can save an older one over it."""
    book = notebook(name, content)
    if book is None:
        return content
    for cell in book["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    notes = book["metadata"].setdefault("workbook", {})
    notes.pop("outputs", None)
    notes["version"] = version
    return as_bytes(json.dumps(book, indent=1, sort_keys=True, ensure_ascii=False) + "\n")


def noted(name: str, content: bytes) -> dict[str, Any]:
    """What `refresh`, or copying, has noted in a notebook."""
    book = notebook(name, content)
    return book["metadata"].get("workbook", {}) if book else {}
