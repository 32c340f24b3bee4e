"""Ways to look at the wire. Each view has HTML for JupyterLab and plain text for everywhere else."""

from workbook.views.bars import bar, track
from workbook.views.base import table
from workbook.views.course_map import progress
from workbook.views.explorer import explorer
from workbook.views.messages import conversation, diff
from workbook.views.steps import stepper

__all__ = ["bar", "conversation", "diff", "explorer", "progress", "stepper", "table", "track"]
