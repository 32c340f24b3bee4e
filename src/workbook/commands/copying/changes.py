"""Changes to a folder that are made together, so that a full disk cannot part a notebook from its cassette."""

import os
import secrets
from itertools import count
from pathlib import Path, PurePosixPath

from workbook.commands.copying.contents import fingerprint
from workbook.errors import WorkbookError
from workbook.language import tr


class Changes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._found: dict[str, bytes | None] = {}
        self._kept: dict[str, bytes] = {}
        self._wanted: dict[str, bytes | None] = {}

    def read(self, name: str) -> bytes | None:
        """The file as it will be. None if there will be none."""
        if name not in self._found:
            self._found[name] = self._on_disk(name)
        return self._wanted.get(name, self._kept.get(name, self._found[name]))

    def write(self, name: str, content: bytes | None) -> None:
        """None removes the file."""
        if self.read(name) != content:
            self._wanted[name] = content

    def keep(self, name: str, content: bytes) -> str:
        """Put `content` beside `name`, unless it is there already. Returns its name, such as 01.mine-1.json."""
        path = PurePosixPath(name)
        for number in count(1):
            beside = str(path.with_name(f"{path.stem}.mine-{number}{path.suffix}"))
            there = self.read(beside)
            if there is None:
                self._kept[beside] = content
                break
            if fingerprint(name, there) == fingerprint(name, content):
                break
        return beside

    def make(self) -> None:
        """All is written under other names first. Kept versions are in place before anything is replaced."""
        wanted = {**self._kept, **self._wanted}
        drafts: dict[str, Path] = {}
        try:
            for name, content in wanted.items():
                if content is not None:
                    drafts[name] = (self.folder / name).with_name(f".draft-{secrets.token_hex(8)}")
                    _write(drafts[name], content, private=PurePosixPath(name).name.startswith(".env"))
            for name in wanted:
                if self._on_disk(name) != self._found[name]:
                    raise WorkbookError(
                        tr("{name} was saved just now, so nothing was changed. Run the command again.", name=name)
                    )
            for name in wanted:
                if name in drafts:
                    drafts[name].replace(self.folder / name)
                else:
                    (self.folder / name).unlink(missing_ok=True)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)

    def _on_disk(self, name: str) -> bytes | None:
        try:
            return (self.folder / name).read_bytes()
        except FileNotFoundError:
            return None


def _write(path: Path, content: bytes, private: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600 if private else 0o666)
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
