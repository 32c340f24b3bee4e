"""Draws each notebooks/figures/NAME.mmd as NAME.svg, which JupyterLab, GitHub and print all show offline.

Usage: npm install --prefix DIR mermaid@11; uv run python tools/figures.py DIR [NAME ...]
"""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from workbook import browser

DRAW = """async source => {
    const fontFamily = "Arial, Helvetica, sans-serif";
    mermaid.initialize({theme: "neutral", htmlLabels: false, fontFamily, themeVariables: {fontFamily},
        deterministicIds: true, handDrawnSeed: 1, flowchart: {useMaxWidth: false, wrappingWidth: 320},
        sequence: {useMaxWidth: false, mirrorActors: false}});
    document.body.innerHTML = (await mermaid.render("figure", source)).svg;
    const figure = document.querySelector("svg");
    figure.style.background = "white";
    return new XMLSerializer().serializeToString(figure);
}"""


def main(npm_folder: str, *names: str) -> None:
    figures = Path(__file__).parents[1] / "notebooks" / "figures"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser.find(), args=browser.QUIET).new_page()
        page.add_script_tag(path=Path(npm_folder, "node_modules/mermaid/dist/mermaid.min.js"))
        for source in [figures / f"{name}.mmd" for name in names] or sorted(figures.glob("*.mmd")):
            drawn = page.evaluate(DRAW, source.read_text(encoding="utf-8"))
            source.with_suffix(".svg").write_text(drawn + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
