"""Slow imports stay out of a learner's way."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


def run(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_iri_grammar_is_put_off_and_leaves_no_trace():
    """A file in the current folder takes the grammar's place, since uv does not install it."""
    Path("rfc3987_syntax.py").write_text("def is_valid_syntax(kind, text):\n    return ':' in text\n", "utf-8")
    run("""
import sys, workbook
workbook.start("01")
import jsonschema
assert "rfc3987_syntax" not in sys.modules
checker = jsonschema.Draft202012Validator.FORMAT_CHECKER
assert checker.conforms("https://例え.example/", "iri") and not checker.conforms("not an iri", "iri")
assert sys.modules["rfc3987_syntax"].__file__
""")


@pytest.mark.skipif("UV_RUN_RECURSION_DEPTH" not in os.environ, reason="Only `uv run` leaves the grammar out.")
def test_a_program_without_the_workbook_builds_no_iri_grammar():
    run("import strands, sys; assert 'rfc3987_syntax' not in sys.modules")
