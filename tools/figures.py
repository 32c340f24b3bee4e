"""Draws each figure's .mmd file as an .svg file, which JupyterLab, GitHub and print all show offline.

Usage: npm install --prefix DIR mermaid@11; uv run python tools/figures.py DIR [FILE.mmd ...]
With no file, it draws the Japanese figures that are out of date.
"""

import sys
from hashlib import sha256
from pathlib import Path

from playwright.sync_api import sync_playwright

from workbook import browser

DRAW = """async ([source, fontFamily]) => {
    mermaid.initialize({theme: "neutral", htmlLabels: false, fontFamily, themeVariables: {fontFamily},
        deterministicIds: true, handDrawnSeed: 1, flowchart: {useMaxWidth: false, wrappingWidth: 320},
        sequence: {useMaxWidth: false, mirrorActors: false}});
    document.body.innerHTML = (await mermaid.render("figure", source)).svg;
    const figure = document.querySelector("svg");
    figure.style.background = "white";
    return new XMLSerializer().serializeToString(figure);
}"""


FONTS = "Arial, Helvetica, sans-serif"
JAPANESE_FONTS = 'Arial, Helvetica, "Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", Meiryo, sans-serif'
JAPANESE_FIGURES = Path(__file__).parents[1] / "notebooks" / "ja" / "figures"


def stamp(source: Path) -> str:
    """The last line of a drawing, which says what it was drawn from."""
    return f"<!-- {sha256(source.read_text(encoding='utf-8').encode()).hexdigest()[:12]} -->\n"


def out_of_date() -> list[Path]:
    found = []
    for source in sorted(JAPANESE_FIGURES.glob("*.mmd")):
        drawing = source.with_suffix(".svg")
        if not drawing.exists() or not drawing.read_text(encoding="utf-8").endswith(stamp(source)):
            found.append(source)
    return found


def main(npm_folder: str, *files: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser.find(), args=browser.QUIET).new_page()
        page.add_script_tag(path=Path(npm_folder, "node_modules/mermaid/dist/mermaid.min.js"))
        for source in [Path(file).resolve() for file in files] or out_of_date():
            fonts = JAPANESE_FONTS if source.parent.samefile(JAPANESE_FIGURES) else FONTS
            drawn = page.evaluate(DRAW, [source.read_text(encoding="utf-8"), fonts])
            source.with_suffix(".svg").write_text(f"{drawn}\n{stamp(source)}", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
