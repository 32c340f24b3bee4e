"""The replay back end: answers from a cassette, and never guesses."""

import re
import threading
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Protocol

from workbook.cassettes import matching
from workbook.cassettes.index import Index
from workbook.cassettes.masks import Mask
from workbook.cassettes.takes import Takes
from workbook.language import marked, tr
from workbook.wire.differences import Difference, differences
from workbook.wire.exchange import Call, Exchange, Refusal, Reply
from workbook.wire.limits import token_limit
from workbook.wire.protocols import PROTOCOLS

MISS = "CassetteMiss"
MOST_SHOWN = 6
WAYS_ON = marked("""To go on, do one of these:
  - Undo the change. If you changed nothing, run the cells again from the top.
  - Give the replies yourself, before the call: lesson.script("An answer.")
  - Ask a model on your own computer: workbook.start(..., mode="local")
  - Ask Amazon Bedrock, on your account: workbook.start(..., mode="live")""")
USE_ALIAS = marked("""This looks like an id or a time that is new on every run. Where the value is made, call
lesson.alias(value, "a_name"), with one name for each value, and record again.""")
CHANGEABLE = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-|[0-9a-f]{16}|\d\d:\d\d:\d\d|\d{4}-\d\d-\d\d|\b1\d{9}", re.IGNORECASE)
# Strands looks for these words in any error, and would retry for minutes if the difference held them.
RETRIED = re.compile(r"(?i)(?<=rate) (?=limit)|(?<=too) (?=many|long)|(?<=context) (?=length)")


class Miss(Refusal):
    def __init__(self, message: str, nearest: Exchange | None = None, changes: Sequence[Difference] = ()) -> None:
        super().__init__(MISS, message)
        self.nearest = nearest
        self.changes = changes


class Shelf(Protocol):
    """Where replay looks for a reply."""

    def find(self, call: Call, takes: Takes) -> Exchange:
        """The exchange that answers a masked call. Raises `Miss` if there is none."""


class Stored:
    """The exchanges of a cassette."""

    def __init__(self, exchanges: list[Exchange]) -> None:
        self.index = Index(exchanges)
        self.unused = dict.fromkeys(exchanges)
        self._counting = threading.Lock()

    def find(self, call: Call, takes: Takes) -> Exchange:
        asking, found = self.index.find(call)
        if not found:
            raise self._miss(call)
        with self._counting:
            if takes.cell and 1 < len(found) <= takes.due(asking).repeats:
                # Going round again would pass old samples off as new ones.
                raise Miss(_with_ways_on(tr("The cassette has only {count} takes of this request.", count=len(found))))
            take = takes.use(asking)
        chosen = found[take.number % len(found)]
        self.unused.pop(chosen, None)
        return chosen

    def _miss(self, call: Call) -> Miss:
        nearest = self.index.nearest(call)
        if nearest is None:
            return Miss(_with_ways_on(tr("Nothing is stored, so replay mode has no reply for this request.")))
        found = _changes(nearest, call)
        lines = [_shown(each) for each in found[:MOST_SHOWN]]
        if len(found) > MOST_SHOWN:
            lines.append("  " + tr("and more"))
        if any(map(_looks_changeable, found)):
            lines += ["", tr(USE_ALIAS)]
        shown = RETRIED.sub("\N{NO-BREAK SPACE}", "\n".join(lines))
        opening = tr("The cassette has no reply for this request. It differs from the nearest stored one here:")
        return Miss(_with_ways_on(f"{opening}\n\n{shown}"), nearest, found)


def _with_ways_on(cause: str) -> str:
    return f"{cause}\n\n{tr(WAYS_ON)}"


def _shown(change: Difference) -> str:
    stored = tr("stored: {value}", value=change.before)
    yours = tr("yours:  {value}", value=change.after)
    return f"  {change.path}\n    {stored}\n    {yours}"


def _changes(stored: Exchange, call: Call) -> list[Difference]:
    """The first few ways in which a call differs from a stored request."""
    before, after = matching.meaning(stored), matching.meaning(call)
    if not matching.fits(stored, call):
        before[tr("token limit")] = token_limit(stored.request)
        after[tr("token limit")] = token_limit(call.request)
    return list(islice(differences(before, after), MOST_SHOWN + 1))


def _looks_changeable(change: Difference) -> bool:
    before, after = CHANGEABLE.findall(change.before), CHANGEABLE.findall(change.after)
    if not (before and after):
        return False
    return before != after or re.sub(r"\d", "", change.before) == re.sub(r"\d", "", change.after)


class Replay:
    def __init__(self, shelf: Shelf, aliases: Mapping[str, str], takes: Takes) -> None:
        self._shelf = shelf
        self._aliases = aliases
        self._takes = takes

    def __call__(self, call: Call) -> Reply:
        if not call.api:
            raise Miss(
                _with_ways_on(tr("Replay mode does not answer {method} {path}.", method=call.method, path=call.path))
            )
        mask = Mask(self._aliases)
        found = self._shelf.find(mask.hide_request(call), self._takes)
        return reply_from(found, call, mask)


def reply_from(found: Exchange, call: Call, mask: Mask) -> Reply:
    """The stored reply, streamed or whole as the call asks, and with this run's values."""
    if call.stream and found.events is not None:
        return Reply(found.source, events=mask.restore(found.events))
    body = mask.restore(found.response)
    if call.stream and found.status == 200:
        return Reply(found.source, events=PROTOCOLS[call.api].split(body))
    return Reply(found.source, body, status=found.status, error_type=found.error_type, headers=found.counts)
