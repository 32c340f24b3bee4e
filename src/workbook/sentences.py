"""Putting whole sentences one after another, in either language."""


def joined(*sentences: str) -> str:
    """Japanese has no space after its full stop. An empty sentence is left out."""
    spaced = [each if each.endswith("。") else f"{each} " for each in sentences if each]
    return "".join(spaced).removesuffix(" ")
