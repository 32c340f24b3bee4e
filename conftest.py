"""Runs each notebook under nbval, with a proof after each exercise and an audit of its cassette at the end."""

import os
import re
from collections import defaultdict
from pathlib import Path

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from tests.support.exercises import exercise_number
from tests.support.rerun import cannot_run
from tests.support.sockets import kernels_on_socket_files
from workbook import course
from workbook.commands.refresh.outputs import CHANGEABLE

# Whatever the learner has set, the tests spend nothing, reach nothing and leave their progress and project alone.
for name in [name for name in os.environ if re.match(r"AWS_|OPENAI_|OTEL_|WORKBOOK_(?!BROWSER)", name)]:
    del os.environ[name]
os.environ |= {
    "WORKBOOK_ENV_FILE": os.devnull,
    "WORKBOOK_LANG": "en",  # Or else it would be the language that the learner's my-course remembers.
    "WORKBOOK_PROGRESS": "off",
    "WORKBOOK_PROJECTS": "temporary",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
}
collect_ignore = [course.WORKING_COPY, "data"]
ENGLISH = list(course.notebooks(Path(__file__).parent).values())
JAPANESE = list(course.notebooks(Path(__file__).parent, "ja").values())


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop():
    with kernels_on_socket_files():
        return (yield)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """A worker often waits for its kernel, so one more than there are cores keeps them busy."""
    return (os.cpu_count() or 1) + 1


def pytest_itemcollected(item):
    """Starting a kernel for one test takes a second."""
    if "notebook" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.slow)


def pytest_ignore_collect(collection_path):
    """Only the lessons are tests. The playground waits for a learner, and other notebooks are someone's own."""
    if collection_path.suffix == ".ipynb":
        return collection_path not in ENGLISH + JAPANESE or None
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        collector.sanitize_patterns.update(CHANGEABLE)
        report.result = list(with_proofs_and_audit(collector, report.result))
        if collector.path in JAPANESE:
            collector.add_marker(pytest.mark.slow)
        if reason := cannot_run(collector.nb):
            collector.add_marker(pytest.mark.skip(reason=reason))
    return report


def with_proofs_and_audit(notebook, cells):
    def extra(name, cell_num, call):
        source = f"__import__('runpy').run_path({str(notebook.config.rootpath / 'tests/support/in_kernel.py')!r}){call}"
        cell, options = nbformat.v4.new_code_cell(source), defaultdict(bool)
        return IPyNbCell.from_parent(notebook, name=name, cell_num=cell_num, cell=cell, options=options)

    yield extra("Seal", 0, "['seal']()")
    exercises = 0
    for item in cells:
        yield item
        if "exercise" in item.cell.metadata.get("tags", []):
            exercises += 1
            number = exercise_number(item.cell.source)
            call = f"['prove']({number}, {item.cell.source!r}, globals())"
            yield extra(f"Exercise {number} proofs", item.cell_num, call)
    yield extra("Audit", len(cells), f"['audit']({exercises}, lesson)")
