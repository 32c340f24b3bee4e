"""A stand-in for a Strands model, with which a check drives the learner's agent, tool or hook."""

from collections.abc import AsyncGenerator
from typing import Any

from strands.models import Model

from workbook.language import tr
from workbook.practice.scripted_client import ScriptedClient, Turn
from workbook.wire.protocols import Json, converse


class ScriptedModel(Model):
    """Gives its turns in order. `requests` holds what it was sent, in the shape of Converse requests."""

    def __init__(self, *turns: Turn) -> None:
        self._client = ScriptedClient(*turns)
        self.requests = self._client.requests

    def get_config(self) -> Json:
        return {"model_id": "scripted", "context_window_limit": 200_000}

    def update_config(self, **config: Any) -> None:
        """There is nothing to configure."""

    def structured_output(self, *args: Any, **kwargs: Any) -> Any:
        raise TypeError(tr("Pass structured_output_model= to the agent; structured_output() is deprecated."))

    async def stream(
        self, messages: Any, tool_specs: Any = None, system_prompt: str | None = None, **kwargs: Any
    ) -> AsyncGenerator[Any]:
        request = {
            "messages": [{"role": message["role"], "content": message["content"]} for message in messages],
            "system": [{"text": system_prompt}] if system_prompt else [],
            "toolConfig": {
                # Strands, too, sends a dummy tool when the history has tool blocks and the agent has no tools.
                "tools": [{"toolSpec": spec} for spec in tool_specs or [NO_TOOL]],
                "toolChoice": kwargs.get("tool_choice") or {"auto": {}},
            },
        }
        # boto3 is left out: Strands removes what boto3 would refuse, such as the extra keys of an MCP result.
        for event in converse.split(self._client.answer(request)):
            yield event


NO_TOOL = {"name": "noop", "inputSchema": {"json": {"type": "object"}}}
