"""The prompt that SmolLM3-3B receives for a Chat Completions request, by its own published chat template.

data/samples/smollm3_chat_template.jinja is an unchanged copy of `chat_template.jinja` from Hugging Face's
HuggingFaceTB/SmolLM3-3B, revision fcdab600, under the Apache License 2.0.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any

from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment

from workbook import course
from workbook.samples.rooms import TODAY


class _Generation(Extension):
    """`{% generation %}` marks the model's own words for training, and adds nothing to a prompt."""

    tags = {"generation"}

    def parse(self, parser: Parser) -> list[nodes.Node]:
        next(parser.stream)
        return parser.parse_statements(("name:endgeneration",), drop_needle=True)


SOURCE = course.data("samples/smollm3_chat_template.jinja").read_text(encoding="utf-8")
# These are the settings with which the transformers library renders a chat template.
_JINJA = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True, extensions=[_Generation])
_TEMPLATE = _JINJA.from_string(SOURCE)


def render(messages: Sequence[dict[str, Any]], tools: Sequence[dict[str, Any]] = ()) -> str:
    """The prompt, with reasoning off. The template prints today's date, which is held at the course's."""
    return _TEMPLATE.render(
        messages=messages,
        tools=tools,
        add_generation_prompt=True,
        enable_thinking=False,
        strftime_now=date.fromisoformat(TODAY).strftime,
    )
