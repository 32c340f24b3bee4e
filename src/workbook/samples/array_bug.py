"""Lesson 09's bug in a few lines, for the lessons that trace it and test for it."""

from typing import Any

from strands import tool
from strands.models.openai import OpenAIModel
from strands.types.tools import ToolResult

from workbook.samples.rooms import TODAY


@tool
def current_time() -> str:
    """Get the current time in ISO 8601 format."""
    return f"{TODAY}T05:47:23+00:00"


class OldOpenAIModel(OpenAIModel):
    """Sends a tool's text as an array of parts, as Strands did up to 1.26."""

    @classmethod
    def format_request_tool_message(cls, tool_result: ToolResult, **kwargs: Any) -> dict[str, Any]:
        message = super().format_request_tool_message(tool_result, **kwargs)
        if isinstance(message["content"], str):
            message["content"] = [{"type": "text", "text": message["content"]}]
        return message
