"""A progress bar whose stored form is the same on every run."""

from collections.abc import Callable, Iterable, Iterator

lazy from ipywidgets import HBox, IntProgress, Label

from workbook.language import tr
from workbook.redaction import without_credentials
from workbook.views.base import View, escaped


def bar(label: str, total: int) -> Callable[[], None]:
    """Show a bar, and return the function that moves it on by one."""
    label = without_credentials(label)
    filled = IntProgress(0, max=total)

    def so_far() -> str:
        return tr("{label}: {done} of {total}", label=label, done=filled.value, total=total)

    count = Label(so_far())
    static = tr("{label}: {total} to run", label=label, total=total)
    View(static, escaped(static), lambda: HBox([filled, count])).display()

    def advance() -> None:
        filled.value += 1
        filled.bar_style = "success" if filled.value == total else ""
        count.value = so_far()

    return advance


def track[Item](items: Iterable[Item], label: str) -> Iterator[Item]:
    """`for item in track(items, "Sampling"):` shows a bar while the loop runs."""
    listed = list(items)
    advance = bar(label, len(listed))
    for item in listed:
        yield item
        advance()
