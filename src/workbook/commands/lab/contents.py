"""What JupyterLab's file browser lists."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from tornado.web import HTTPError


class Contents(AsyncLargeFileManager):
    """Leaves out a file that is renamed or deleted while its folder is being listed.

    Jupyter's own class answers that the folder is not there, and JupyterLab shows "Directory not found".
    """

    async def get(self, path: str, content: bool = True, *args: Any, **options: Any) -> Any:
        if not (content and await self.dir_exists(path)):
            return await super().get(path, content, *args, **options)
        folder = await super().get(path, False, *args, **options)
        return folder | {"content": [entry async for entry in self._entries(folder["path"])], "format": "json"}

    async def _entries(self, folder: str) -> AsyncIterator[Any]:
        for path in Path(self.root_dir, folder).iterdir():
            await asyncio.sleep(0)  # A long list must not hold up the kernels' messages.
            with suppress(HTTPError, OSError):
                if (path.is_file() or path.is_dir() or path.is_symlink()) and self.should_list(path.name):
                    yield await self.get(f"{folder}/{path.name}", content=False)
