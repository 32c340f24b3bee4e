"""Slow imports stay out of a learner's way."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

LOCK = Path(__file__).parents[2] / "uv.lock"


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


@pytest.mark.skipif(not LOCK.exists(), reason="Only uv leaves the grammar out, and it has not been used here.")
def test_uv_does_not_install_the_iri_grammar():
    """This asks the lock, because an environment keeps what it once had until `uv sync`."""
    packages = {each["name"]: each for each in tomllib.loads(LOCK.read_text("utf-8"))["package"]}
    asked_for = packages["jsonschema"]["optional-dependencies"]["format-nongpl"]
    (grammar,) = [each for each in asked_for if each["name"] == "rfc3987-syntax"]
    assert "sys_platform == 'never'" in grammar.get("marker", "")
