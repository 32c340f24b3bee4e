"""Lets a clone run from a path such as C:\\Users\\山田, which hatchling's own editable install does not.

That install writes the path to a .pth file as UTF-8. Python 3.11 reads such files in the system's encoding, and on
Japanese Windows it then cannot start. So for such a path, the file is written in ASCII.
"""

import os
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPath(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        source = os.path.join(self.root, "src")
        if version != "editable" or source.isascii():
            return
        self.build_config.dev_mode_dirs[:] = [os.devnull]  # Hatchling writes its own file in any case.
        ours = Path(self._scratch.name, "workbook.pth")
        ours.write_text(f"import sys; sys.path.append({source!a})\n", encoding="ascii")
        build_data["force_include_editable"][str(ours)] = ours.name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
