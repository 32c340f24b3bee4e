"""Keeping each reply in a cassette, before its caller has it."""

import tempfile
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from workbook.cassettes import file, matching
from workbook.cassettes.masks import Mask
from workbook.cassettes.recording import Recording
from workbook.cassettes.takes import Asking, Takes
from workbook.errors import WorkbookError
from workbook.gateway import advice
from workbook.gateway.dispatch import Ending
from workbook.language import tr, tr_n
from workbook.wire.exchange import Call, Exchange, Refusal


class Recorder:
    def __init__(self, path: Path, model_id: str, aliases: Mapping[str, str], say: Callable[[str], None]) -> None:
        self.takes = Takes()
        self._model_id = Mask(aliases).hide(model_id)
        self._recording = Recording(path, self._model_id, say)
        self._aliases = aliases
        self._say = say
        self._lock = threading.Lock()
        self._unsaved: dict[Exchange, matching.Key] = {}
        self._saved = 0

    def admit(self, call: Call) -> Ending | None:
        if call.aside:
            return None
        trouble = self._save_unsaved()
        if trouble:
            raise Refusal(
                "RecordingFailed",
                tr("{trouble} The call was not sent. Mend that, and run the cell again.", trouble=trouble),
            )
        aliases = dict(self._aliases)  # As they are now: a name may be given to another value before the reply.

        def keep(exchange: Exchange) -> None:
            if call.api and _is_worth_keeping(exchange):
                self._keep(Mask(aliases).storable(exchange))
            elif exchange.status == 200:
                reason = tr("its reply was not whole") if call.api else tr("only calls to a model can be replayed")
                self._say(
                    tr(
                        "{method} {path} is left out of the recording: {reason}.",
                        method=call.method,
                        path=call.path,
                        reason=reason,
                    )
                )

        return keep

    def _keep(self, exchange: Exchange) -> None:
        # Takes are counted as they arrive, so a call that failed uses none, and a refusal gives way to a reply.
        asking = Asking.of(exchange)
        gives_way = exchange.source.kind == "recorded" and exchange.status != 200
        take = self.takes.due(asking) if gives_way else self.takes.use(asking)
        exchange.take = take.number
        with self._lock:
            self._unsaved[exchange] = asking.key
        trouble = self._save_unsaved()
        if trouble:
            self._say(
                tr(
                    "{trouble} The reply is held in memory, and no call is sent until it has been saved.",
                    trouble=trouble,
                )
            )

    def _save_unsaved(self) -> str:
        """Returns what stood in the way, if anything did."""
        with self._lock:
            try:
                for exchange, key in list(self._unsaved.items()):
                    self._saved += self._recording.add(exchange, key)
                    del self._unsaved[exchange]
            except (OSError, WorkbookError) as error:
                return tr("{path} cannot be written: {error}.", path=self._recording.path, error=error)
        return ""

    def close(self) -> None:
        trouble = self._save_unsaved()
        if trouble:
            spare = Path(tempfile.mkdtemp(prefix="recording-")) / self._recording.path.name
            file.save(spare, file.Cassette(self._model_id, list(self._unsaved)))
            self._say(tr("{trouble} What could not go there is in {spare}.", trouble=trouble, spare=spare))
        if self._saved:
            self._say(
                tr_n(
                    "Recorded {n:,} exchange in {path}.",
                    "Recorded {n:,} exchanges in {path}.",
                    self._saved,
                    path=self._recording.path,
                )
            )


def _is_worth_keeping(exchange: Exchange) -> bool:
    """A whole answer, or a refusal of the request itself. Not a mishap, nor a fault of the account."""
    if exchange.answered or exchange.source.kind in ("scripted", "played"):
        return True
    if exchange.source.kind == "refused" or exchange.error_type != "ValidationException" or exchange.body is None:
        return False
    fix = advice.find(exchange.failure or "", "live")
    return fix is None or fix.about_request
