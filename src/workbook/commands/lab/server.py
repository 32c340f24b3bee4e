"""Starting JupyterLab. No configuration file is written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from jupyter_server.services.contents.manager import ContentsManager
from jupyterlab.labapp import LabApp

from workbook import language
from workbook.commands.lab.contents import Contents
from workbook.commands.lab.kernels import Kernels

NOT_LISTED = (".~*", ".workbook.*", ".ipynb_checkpoints", ".git", ".gitignore", ".venv", "*.lock")
"""Hidden files are shown, for the sake of .env. These would only be in the way. .~* is a file that is being saved."""


def serve(folder: Path, notebook: str, port: int, open_browser: bool) -> None:
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # Our kernel, not another "python3" of the user's.
    options = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url={_workspace()}/tree/{quote(notebook)}",
        f"--port={port}",
        "--ip=127.0.0.1",
        "--allow-root",
        "--LabApp.news_url=None",
        f"--ServerApp.kernel_spec_manager_class={Kernels.__module__}.{Kernels.__name__}",
        f"--ServerApp.contents_manager_class={Contents.__module__}.{Contents.__name__}",
        "--ContentsManager.allow_hidden=True",
    ]
    for pattern in [*ContentsManager().hide_globs, *NOT_LISTED]:
        options.append(f"--ContentsManager.hide_globs={pattern}")
    if not open_browser:
        options.append("--no-browser")
    with _our_defaults():
        server = LabApp.initialize_server(options)
    server.start()


def _workspace() -> str:
    """Each language has its own set of open tabs, because the two notebooks of a lesson have the same name."""
    return "/lab" if language.current() == "en" else f"/lab/workspaces/workbook-{language.current()}"


@contextmanager
def _our_defaults() -> Iterator[None]:
    """JupyterLab reads labconfig/ here and in the language's folder as it starts. The user's own settings win.

    Its kernels and terminals get the environment as it was.
    """
    here = Path(__file__).parent
    name = "JUPYTER_CONFIG_PATH"
    before = os.environ.get(name)
    os.environ[name] = os.pathsep.join(filter(None, [before, str(here), str(here / language.current())]))
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before
