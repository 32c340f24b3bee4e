"""A Jupyter Server extension that saves each of our widgets in its static form.

A widget lives only as long as its kernel. Saved as it is, it would open the next day as an error.
"""

from typing import Any

from workbook import language
from workbook.views.base import FRAME_CLASSES, WIDGET, asleep, language_of


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_static_forms)


def keep_static_forms(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") != "notebook":
        return
    for cell in model["content"].get("cells", []):
        for output in cell.get("outputs", []):
            forms = output.get("data", {})
            html = "".join(forms.get("text/html", ""))
            if WIDGET in forms and FRAME_CLASSES in html:
                del forms[WIDGET]
                with language.speaking(language_of(html)):
                    forms["text/html"] = html + asleep()
