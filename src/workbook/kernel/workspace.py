"""A lesson's temporary folders and servers, and the aliases that keep their names out of cassettes.

Running the first cell again keeps all of it, so paths and URLs from earlier cells go on working.
"""

import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from workbook.errors import WorkbookError
from workbook.language import tr
lazy from workbook.kernel.serving import serving


class Workspace:
    def __init__(self, aliases: dict[str, str]) -> None:
        self.aliases = aliases
        self._temporary: Path | None = None
        self._servers: dict[str, ExitStack] = {}

    def alias(self, value: object, name: str) -> None:
        if not str(value):
            raise WorkbookError(tr("The value for the alias {name!r} is empty.", name=name))
        placeholder = f"<{name}>"
        for old_value, used in list(self.aliases.items()):
            if used == placeholder:
                del self.aliases[old_value]
        self.aliases[str(value)] = placeholder

    def folder(self, name: str) -> Path:
        if not re.fullmatch(r"[\w-]+", name):
            raise WorkbookError(tr("A folder's name is one word, not {name!r}.", name=name))
        if self._temporary is None:
            self._temporary = Path(tempfile.mkdtemp(prefix="workbook-")).resolve()
            self.aliases |= {self._temporary.as_posix(): "<tmp>", str(self._temporary): "<tmp>"}
        path = self._temporary / name
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path

    def serve(self, name: str, make_app: Callable[[str], Any]) -> str:
        running = self._servers.setdefault(name, ExitStack())
        running.close()
        url = running.enter_context(serving(make_app))
        self.alias(url.removeprefix("http://"), name)
        return url

    def clear(self) -> None:
        for running in self._servers.values():
            running.close()
        if self._temporary:
            shutil.rmtree(self._temporary, ignore_errors=True)
