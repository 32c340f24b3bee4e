"""The one exception that the helper raises at a learner."""


class WorkbookError(Exception):
    """Something the learner can put right. The message names the cause and the way on."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through our code."""
        return [f"WorkbookError: {self}"]
