"""What a command prints."""

import os
import sys


def print_lines(*lines: object) -> None:
    """A reader such as `head` or `less` may stop early. The command then finishes its work in silence."""
    try:
        print(*lines, sep="\n", flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
