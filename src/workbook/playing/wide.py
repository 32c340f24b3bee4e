"""What a Japanese input method types in place of ASCII."""

import re
import unicodedata

FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
NARROW = FULL_WIDTH | {ord("\u3000"): ord(" "), ord("、"): ord(","), ord("\N{MINUS SIGN}"): ord("-")}
HYPHEN = re.compile(r"ー(?=[A-Za-z0-9])(?<![ぁ-ー]ー)")
"""The hyphen's key types a long vowel mark. After kana, it is one."""
DECIMAL_POINT = re.compile(r"(?<=[0-9])。(?=[0-9])")
PLAIN_QUOTES = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
WIDE_QUOTES = "[“”＂][^“”＂]*[“”＂]|[‘’＇][^‘’＇]*[‘’＇]|「[^」]*」|『[^』]*』"
ONE_OF_EACH = """["“”＂][^"“”＂]*["“”＂]|['‘’＇][^'‘’＇]*['‘’＇]"""
QUOTED = re.compile(f"({PLAIN_QUOTES}|{WIDE_QUOTES}|{ONE_OF_EACH})")
ALL_IN_QUOTES = re.compile(r"[“”＂].*[“”＂]|[‘’＇].*[‘’＇]|「.*」|『.*』")


def narrowed(text: str) -> str:
    """Each character keeps its place, so what is found in the result can be cut from the text as it was typed."""
    return DECIMAL_POINT.sub(".", HYPHEN.sub("-", text.translate(NARROW)))


def is_in_quotes(line: str) -> bool:
    return bool(ALL_IN_QUOTES.fullmatch(line))


def as_python(source: str) -> str:
    """Text inside quotes stays as it was typed."""
    pieces = QUOTED.split(source)
    for number, piece in enumerate(pieces):
        is_quoted = number % 2 == 1
        if not is_quoted:
            pieces[number] = narrowed(unicodedata.normalize("NFKC", piece))
        elif piece[0] + piece[-1] not in ('""', "''"):
            pieces[number] = repr(piece[1:-1])
    return "".join(pieces)
