"""Running a notebook in a fresh kernel."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

NO_TRACES = {
    "WORKBOOK_MODE": "replay",
    "WORKBOOK_LANG": "en",
    "WORKBOOK_PROGRESS": "off",
    "WORKBOOK_PROJECTS": "temporary",
}


@contextmanager
def kernel(path: Path, env: Mapping[str, str] = NO_TRACES, timeout: int = 300) -> Iterator[NotebookClient]:
    """A client for the notebook, with a kernel of this very Python started in the notebook's folder."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        nbformat.read(path, 4),
        manager,
        timeout=timeout,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        extra_arguments=["--log-level=ERROR"],
    )
    with client.setup_kernel(cwd=str(path.parent), env={**os.environ, **env}, cleanup_kc=True):
        yield client


def run_aside(client: NotebookClient, code: str) -> Any:
    """Run code in the kernel without its becoming part of the notebook."""
    cell = nbformat.v4.new_code_cell(code)
    client.nb.cells.append(cell)
    try:
        return client.execute_cell(cell, len(client.nb.cells) - 1, store_history=False)
    finally:
        client.nb.cells.pop()
