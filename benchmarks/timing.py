import resource
import time
from collections.abc import Callable
from statistics import median


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(*rivals: Callable[[], object], rounds: int) -> list[float]:
    """Median seconds of each, taken in turns so that a busy moment falls on all alike."""
    return [median(column) for column in zip(*([seconds(work) for work in rivals] for _ in range(rounds)), strict=True)]


def children_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
