"""A short name for each learner, from the path of their file."""

import os
import re
from collections import Counter
from pathlib import Path

from workbook import course

NOBODY = {"progress", "course", course.WORKING_COPY}
"""Names of files and folders that say nothing about whose they are."""
ENDINGS = re.compile(r"(?<=.)(\.json|\.txt)+$", re.IGNORECASE)
"""Windows hides a file's ending, so people type a second one."""


def names_of(files: list[Path]) -> list[str]:
    """The end of each path, as much as tells it from the others: "aki", or "osaka/aki" and "tokyo/aki"."""
    paths = [_telling_parts(file) for file in files]
    while _all_end_alike(paths):
        paths = [parts[:-1] for parts in paths]
    endings = Counter(ending for parts in paths for ending in _endings(parts))
    names = []
    for file, parts in zip(files, paths, strict=True):
        unique = [ending for ending in _endings(parts) if endings[ending] == 1]
        names.append(unique[0] if unique else str(file))
    return names


def _telling_parts(file: Path) -> list[str]:
    whole = Path(os.path.abspath(file))
    name = ENDINGS.sub("", whole.name)
    return [part for part in [*whole.parent.parts[1:], name] if part.lower() not in NOBODY]


def _all_end_alike(paths: list[list[str]]) -> bool:
    """Two learners may share a name. If a whole class does, it is the name of their course folder."""
    return len(paths) > 2 and all(len(parts) > 1 and parts[-1] == paths[0][-1] for parts in paths)


def _endings(parts: list[str]) -> list[str]:
    """The shortest comes first."""
    return ["/".join(parts[first:]) for first in reversed(range(len(parts)))]
