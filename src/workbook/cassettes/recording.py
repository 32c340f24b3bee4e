"""A cassette on disk that grows by one exchange at a time. No reply that it has held is ever lost."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

lazy from filelock import FileLock

from workbook.cassettes import file, matching
from workbook.cassettes.index import current_takes
from workbook.cassettes.packing import Packer
from workbook.errors import WorkbookError
from workbook.files import free_name, write_atomically
from workbook.language import tr
from workbook.wire.exchange import Exchange

LOCK_SECONDS = 10


class Stamp(NamedTuple):
    """Tells whether a file is as we left it."""

    size: int
    changed: int


class Recording:
    def __init__(self, path: Path, model_id: str, say: Callable[[str], None]) -> None:
        self.path = path
        self._model_id = model_id
        self._say = say
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS)
        self._packer = Packer()
        self._left_as: Stamp | None = None
        self._earlier = self._stored()
        takes = current_takes(self._earlier.exchanges)
        self._earlier_keys = set(takes)
        self._answered = {key for key in takes if any(exchange.status == 200 for exchange in takes[key])}
        self._check_writable()

    def _stored(self) -> file.Cassette:
        """Whatever else is at the path, such as a notebook, fails to load and so is never replaced."""
        return file.load(self.path) if self.path.exists() else file.Cassette(self._model_id, [])

    def _check_writable(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=self.path.parent, buffering=0) as probe:
                probe.write(b"?")
            if self.path.exists():
                os.close(os.open(self.path, os.O_WRONLY))
        except OSError as error:
            raise WorkbookError(
                tr(
                    "Nothing can be recorded to {path}: {cause}. Mend that, or pass another cassette=.",
                    path=self.path,
                    cause=error.strerror,
                )
            ) from None

    def add(self, exchange: Exchange, key: matching.Key) -> bool:
        """Returns whether it was written. An error is not, if it would hide a reply to the same request."""
        if exchange.status != 200 and exchange.source.kind == "recorded" and key in self._answered:
            return False
        with self._lock:
            left_as, self._left_as = self._left_as, None
            if self._earlier_keys and (key in self._earlier_keys or self._model_id != self._earlier.model_id):
                self._write_whole([*self._set_earlier_aside(), exchange])
            elif left_as and left_as == self._stamp():
                file.append(self.path, self._packer.pack(exchange))
            else:  # The first exchange of this run, or someone else has changed the file.
                self._write_whole([*self._stored().exchanges, exchange])
            self._left_as = self._stamp()
        if exchange.status == 200:
            self._answered.add(key)
        return True

    def _set_earlier_aside(self) -> list[Exchange]:
        """This run is about to change how the earlier one replays, so keep a copy. Returns the takes that count."""
        exchanges = self._stored().exchanges
        if exchanges:
            copy = free_name(self.path, "earlier")
            write_atomically(copy, self.path.read_bytes())
            self._say(
                tr("New replies take the place of old ones. The recording as it was is kept as {copy}.", copy=copy.name)
            )
        self._earlier_keys.clear()
        return [exchange for takes in current_takes(exchanges).values() for exchange in takes]

    def _write_whole(self, exchanges: list[Exchange]) -> None:
        self._packer = file.save(self.path, file.Cassette(self._model_id, exchanges))

    def _stamp(self) -> Stamp | None:
        if not self.path.exists():
            return None
        status = self.path.stat()
        return Stamp(status.st_size, status.st_mtime_ns)
