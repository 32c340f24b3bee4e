"""Kernels that the tests start talk through socket files.

Jupyter picks a kernel's ports before the kernel starts. If another test takes one meanwhile, the kernel dies.
"""

import sys
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryDirectory
from unittest.mock import patch

from jupyter_client.manager import KernelManager


@contextmanager
def kernels_on_socket_files():
    """nbval has no option for this, so it is set on every manager. Windows keeps its ports."""
    initialise, numbers = KernelManager.__init__, count()

    def with_socket_files(manager, *args, **options):
        address = {} if sys.platform == "win32" else {"transport": "ipc", "ip": f"{folder}/{next(numbers)}"}
        initialise(manager, *args, **address | options)

    with TemporaryDirectory() as folder, patch.object(KernelManager, "__init__", with_socket_files):
        yield
