"""Asking the learner for a line, in the cell that is running."""

import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context, copy_context

lazy from IPython.display import display

from workbook.kernel import cells
from workbook.language import marked, tr
from workbook.threads import raise_in
from workbook.wire.runs import Run

PROMPT = marked("The model's turn:")
POLL_SECONDS = 0.02


class Desk:
    """A widget's click is not delivered while a cell runs, but a line typed into `input` is."""

    def __init__(self) -> None:
        self._running: Run | None = None
        self._cell = Context()
        self._reading = threading.Lock()

    def open(self, run: Run) -> None:
        """Call this in the cell's own thread. Its context is what ties an output or an input box to the cell."""
        self._cell = copy_context()
        self._running = run

    def close(self) -> None:
        self._running = None
        with self._reading:  # Or a box that is still open would take the answer to the next cell's `input`.
            pass

    def is_running(self, run: Run) -> bool:
        return run is self._running

    def is_open(self, run: Run) -> bool:
        kernel = getattr(cells.shell(), "kernel", None)
        return self.is_running(run) and not run.stopped and getattr(kernel, "_allow_stdin", False)

    def display(self, view: object) -> None:
        self._cell.copy().run(display, view)

    def read_line(self, give_up: Callable[[], bool]) -> str | None:
        lines: list[str] = []

        def read() -> None:
            with suppress(KeyboardInterrupt, EOFError):
                lines.append(cells.shell().kernel.raw_input(tr(PROMPT)))

        reader = threading.Thread(target=self._cell.copy().run, args=[read], daemon=True)
        with self._reading:
            reader.start()
            while reader.is_alive():
                if give_up():
                    # The signal reaches only the main thread, and the kernel has no other way to stop waiting.
                    raise_in(reader, KeyboardInterrupt)
                reader.join(POLL_SECONDS)
        return lines[0] if lines else None
