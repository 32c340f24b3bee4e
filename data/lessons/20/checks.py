"""The checks of lesson 20. Each exercise in lesson.toml names its function here."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from strands import Agent

from workbook.language import translator
from workbook.practice.checking import case, expect, require
from workbook.practice.scripted_model import ScriptedModel
from workbook.samples import timesheet
from workbook.wire.protocols import Json

tr = translator(__file__)

MONDAY = "2027-01-11"
WEDNESDAY = "2027-01-13"
HOME = "http://timesheet.test/"


def _row(times: str, project: str = "Meetings", date: str = WEDNESDAY) -> Json:
    start, end = times.split("-")
    return {"date": date, "start": start, "end": end, "project": project}


def which_days(touched: Any) -> None:
    old = _row("09:00-12:00", date=MONDAY)
    new = _row("13:00-14:30")
    with case(tr("a row is added on Wednesday, and Monday's is left alone")):
        expect(touched([old], [old, new]), {WEDNESDAY})
    with case(tr("a row is added on Wednesday, and Monday's is deleted")):
        expect(
            touched([old], [new]), {MONDAY, WEDNESDAY}, tr("Removing a row touches its day too.")
        )
    with case(tr("Monday's row is given another end")):
        expect(
            touched([old], [old | {"end": "11:00"}]),
            {MONDAY},
            tr("Compare whole rows, not just their dates."),
        )
    with case(tr("Monday's row is given another project")):
        renamed = old | {"project": "Customer support"}
        expect(touched([old], [renamed]), {MONDAY}, tr("The project is a part of the row too."))
    with case(tr("the same rows in another order")):
        expect(touched([old, new], [new, old]), set(), tr("Order does not matter."))


class _Worker(Agent):
    """Always claims success. Its work has two problems until it has been called `needs` times."""

    def __init__(self, needs: int) -> None:
        self.scripted = ScriptedModel(*[{"say": "Done. Everything is correct."}] * 6)
        super().__init__(model=self.scripted, callback_handler=None)
        self.needs = needs

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        require(
            "turns" in (kwargs.get("limits") or {}),
            tr('Every call needs a limit, such as limits={"turns": 15}.'),
        )
        return super().__call__(*args, **kwargs)

    def heard(self) -> list[str]:
        return [request["messages"][-1]["content"][0]["text"] for request in self.scripted.requests]

    def check(self) -> list[str]:
        calls = len(self.scripted.requests)
        if calls >= self.needs:
            return []
        return [f"missing: row {calls}", f"should not be there: row {calls + 10}"]


def until_it_is_right(until_right: Any) -> None:
    trials = [
        (
            1,
            tr("tries=3, and an agent that always claims success and is right at once"),
            {"returned": True, "calls": 1},
            tr("Stop as soon as there are no problems."),
        ),
        (
            9,
            tr("tries=3, and an agent that always claims success and is never right"),
            {"returned": False, "calls": 3},
            tr("The task itself is one of the tries."),
        ),
        (
            3,
            tr("tries=3, and an agent that always claims success and is right on the third call"),
            {"returned": True, "calls": 3},
            tr("Check after the last call too."),
        ),
    ]
    for needs, story, expected, because in trials:
        with case(story):
            agent = _Worker(needs)
            returned = until_right(agent, "Fill in Wednesday.", agent.check, 3)
            expect({"returned": returned, "calls": len(agent.heard())}, expected, because)
    with case(tr("what the agent is told on each of three calls")):
        wanted = [
            ["Fill in Wednesday."],
            *([f"missing: row {n}", f"there: row {n + 10}"] for n in (1, 2)),
        ]
        for message, parts in zip(agent.heard(), wanted, strict=True):
            told = all(part in message for part in parts)
            require(
                told,
                tr(
                    "Expected the task, then all the latest problems. {parts} should be in {message!r}.",
                    parts=parts,
                    message=message,
                ),
            )
    for tries in (1, 5):
        with case(tr("tries={tries}, and an agent that is never right", tries=tries)):
            agent = _Worker(needs=9)
            until_right(agent, "Fill in Wednesday.", agent.check, tries)
            expect(len(agent.heard()), tries, tr("`tries` sets the number of calls."))


def a_fairer_scorer(same_work: Any) -> None:
    trials = [
        (tr("meetings from 09:00 to 12:00, entered in one row"), [_row("09:00-12:00")], True, ""),
        (
            tr("meetings from 09:00 to 12:00, entered as 10:10-12:00 and 09:00-10:10"),
            [_row("10:10-12:00"), _row("09:00-10:10")],
            True,
            tr("Splitting is fine."),
        ),
        (
            tr("meetings from 09:00 to 12:00, entered as 10:00-13:00"),
            [_row("10:00-13:00")],
            False,
            tr("The same total is not the same minutes."),
        ),
        (
            tr("meetings from 09:00 to 12:00, entered as 09:00-10:00 and 10:05-12:00"),
            [_row("09:00-10:00"), _row("10:05-12:00")],
            False,
            tr("There is a gap."),
        ),
        (
            tr("meetings from 09:00 to 12:00, entered as 09:00-11:00 and 10:00-12:00"),
            [_row("09:00-11:00"), _row("10:00-12:00")],
            False,
            tr("An hour is in twice."),
        ),
        (
            tr("meetings from 09:00 to 12:00, entered under another project"),
            [_row("09:00-12:00", "Customer support")],
            False,
            tr("The project matters."),
        ),
        (
            tr("meetings from 09:00 to 12:00, entered twice"),
            [_row("09:00-12:00")] * 2,
            False,
            tr("The whole row is in twice."),
        ),
        (
            tr("meetings from 09:00 to 12:00, entered not at all"),
            [],
            False,
            tr("Missing work is a difference."),
        ),
        (
            tr("meetings from 09:00 to 12:00, entered on another day"),
            [_row("09:00-12:00", date=MONDAY)],
            False,
            tr("The date matters."),
        ),
        (
            tr("meetings from 09:00 to 12:00, entered with an extra row"),
            [_row("09:00-12:00"), _row("13:00-14:00")],
            False,
            tr("Extra work is a difference."),
        ),
    ]
    for story, rows, same, because in trials:
        with case(story):
            expect(same_work([dict(row) for row in rows], [_row("09:00-12:00")]), same, because)
    with case(tr("one row from 09:00 to 12:00, where the expected list has it in two")):
        split = [_row("09:00-10:30"), _row("10:30-12:00")]
        expect(same_work([_row("09:00-12:00")], split), True, tr("Either list may be split."))


class _Browser:
    """Stands in for the lesson's three tools. The rows and their rules are the real site's."""

    def __init__(self, sheet: timesheet.Sheet) -> None:
        self._sheet = sheet
        self._date = ""
        self._form: dict[str, str] = {}

    def open_page(self, url: str) -> str:
        pages = {f"{HOME}day/{date}": date for date in timesheet.DAYS}
        if url not in pages and url.rstrip("/") + "/" != HOME:
            raise ValueError(f"There is no page at {url}.")
        return self._show(pages.get(url, ""))

    def fill_form(self, fields: dict[str, str]) -> str:
        for name, value in fields.items():
            self._must_be_among(name, list(self._form))
            if name == "Project":
                self._must_be_among(value, timesheet.PROJECTS)
            self._form[name] = value
        return "Filled in. Click a button to submit the form."

    def click(self, name: str) -> str:
        self._must_be_among(name, ["All days", "Add"] if self._date else list(_days()))
        if name != "Add":
            return self._show(_days().get(name, ""))
        try:
            self._sheet.add(self._date, *self._form.values())
        except ValueError as reason:
            return self._outline(f"- alert: Not saved. {reason}")
        return self._show(self._date)

    def _must_be_among(self, name: str, names: list[str]) -> None:
        if name not in names:
            raise ValueError(f"{name!r} has 0 matches. Use a name exactly as in the outline.")

    def _show(self, date: str) -> str:
        self._date = date
        self._form = {"Start": "", "End": "", "Project": timesheet.PROJECTS[0]} if date else {}
        return self._outline()

    def _outline(self, *alerts: str) -> str:
        if not self._date:
            return "\n".join(f'- link "{name}"' for name in _days())
        heading = f'- heading "{timesheet.DAYS[self._date]} {self._date}" [level=1]'
        rows = [row for row in self._sheet.rows() if row["date"] == self._date]
        listed = [
            '- row "{start} to {end} {project} Delete {start}"'.format_map(row) for row in rows
        ]
        form = ['- textbox "Start"', '- textbox "End"', '- combobox "Project"', '- button "Add"']
        return "\n".join(['- link "All days"', heading, *alerts, *listed, *form])


def _days() -> dict[str, str]:
    """Each date, by the name of its link."""
    return {f"{name} {date}": date for date, name in timesheet.DAYS.items()}


def _result_of_adding(add_entry: Any, row: Json) -> tuple[str, str]:
    """The status and the text of the result that a model gets."""
    model = ScriptedModel({"call": {"add_entry": row}}, {"say": "Done."})
    Agent(model, tools=[add_entry], callback_handler=None)("Add the row.")
    result = model.requests[-1]["messages"][-1]["content"][0]["toolResult"]
    texts = [str(value) for block in result["content"] for value in block.values()]
    return result["status"], " ".join(texts)


def a_tool_of_your_own(make_add_entry: Any) -> None:
    with TemporaryDirectory() as folder:
        sheet = timesheet.Sheet(Path(folder))
        browser = _Browser(sheet)
        add_entry = make_add_entry(browser.open_page, browser.fill_form, browser.click)
        _is_described(add_entry)
        _stores_rows(add_entry, sheet)
        _reports_refusals(add_entry)


def _is_described(add_entry: Any) -> None:
    with case(tr("what a model is offered")):
        is_tool = hasattr(add_entry, "tool_spec")
        require(
            is_tool, tr("Expected a tool, and got {add_entry!r}. Use `@tool`.", add_entry=add_entry)
        )
        spec = add_entry.tool_spec
        expect(spec["name"], "add_entry", tr("This is the tool's name."))
        arguments = spec["inputSchema"]["json"]["properties"]
        expect(set(arguments), {"date", "start", "end", "project"}, tr("These are its arguments."))
        for form in ("YYYY-MM-DD", "HH:MM"):
            require(
                form in str(spec), tr("No description tells the model to write {form}.", form=form)
            )


def _stores_rows(add_entry: Any, sheet: timesheet.Sheet) -> None:
    expected = sheet.rows()
    for row in (_row("13:00-14:30"), _row("10:00-11:00", "Customer support", "2027-01-15")):
        with case(tr("the model adds {row}", row=row)):
            status, text = _result_of_adding(add_entry, row)
            require(
                status == "success",
                tr("Expected a success, and got the error {text!r}.", text=text),
            )
            expected.append(row)
            expect(sheet.rows(), expected, tr("These are the rows that the site stored."))
            short = text not in ("", "null") and len(text) <= 100
            require(short, tr("Expected a short confirmation, and got {text!r}.", text=text))


def _reports_refusals(add_entry: Any) -> None:
    for row, reason in [
        (_row("14:00-15:00"), "That overlaps another entry."),
        (_row("13:00-14:30"), "That overlaps another entry."),
        (_row("17:00-16:00"), "The end must be after the start."),
    ]:
        with case(tr("the model adds {row}, which the site refuses", row=row)):
            status, text = _result_of_adding(add_entry, row)
            expect(status, "error", tr("The row was not stored, so the model must be told."))
            require(
                reason in text,
                tr(
                    "Expected the site's reason, {reason!r}, and got {text!r}.",
                    reason=reason,
                    text=text,
                ),
            )
