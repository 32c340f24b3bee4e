"""A check survives whatever an answer does, and harms nothing else."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from workbook.practice.judging import judge


def run(answer, seconds=0.3):
    return judge(lambda function: function(), answer, seconds)


def test_an_error_that_is_its_own_cause():
    def answer():
        try:
            raise ValueError("mine")
        except ValueError as error:
            raise error from error

    assert run(answer, 30) == ("wrong", "This raised ValueError: mine")


@pytest.mark.parametrize("line", ["again", "x" * 10**6], ids=["short", "long"])
def test_what_an_answer_prints_is_capped(capsys, line):
    def answer():
        with ThreadPoolExecutor() as pool:
            pool.submit(lambda: [print(line) for _ in range(300)])

    assert run(answer, 30).state == "solved"
    print("Afterwards.")
    printed = capsys.readouterr().out
    assert len(printed) < 9000 and printed.count("\n") < 110 and printed.endswith("left out.]\nAfterwards.\n")


def test_only_the_checks_own_threads_are_stopped_and_in_silence(monkeypatch, capsys):
    # A kernel has Python's own hook. pytest's reads source files, and the next try to stop the thread would hit it.
    monkeypatch.setattr(threading, "excepthook", threading.__excepthook__)
    began, over, theirs, others = threading.Event(), threading.Event(), [], []

    def spin():
        while not over.is_set():
            time.sleep(0.001)

    def start_another_meanwhile():
        began.wait()
        others.append(threading.Thread(target=spin))
        others[0].start()

    def answer():
        theirs.append(threading.Thread(target=spin))
        theirs[0].start()
        pool.submit(began.set).result()
        spin()

    threading.Thread(target=start_another_meanwhile).start()
    with ThreadPoolExecutor(1) as pool:
        try:
            assert "Stopped after" in run(answer, 1).detail
            theirs[0].join(10)
            assert others[0].is_alive() and not theirs[0].is_alive()
            assert pool.submit(int, "7").result(10) == 7
            assert capsys.readouterr().err == ""
        finally:
            over.set()


@pytest.mark.parametrize("show", ["display", "logging.warning", "logging.getLogger('own').warning"])
def test_what_an_answer_displays_or_logs_is_capped(notebook, show):
    notebook(
        "import logging, sys\n"
        "from workbook.practice.judging import judge\n"
        "logging.basicConfig()\n"
        "logging.getLogger('own').addHandler(logging.StreamHandler(sys.stdout))"
    )
    shown = notebook(f"judge(lambda _: [{show}('again') for _ in range(500)], None, 60).state")
    assert 0 < shown.count("again") <= 100 and shown.count("left out.]") == 1 and "solved" in shown
    assert notebook(f"for _ in range(150): {show}('again')").count("again") >= 150
