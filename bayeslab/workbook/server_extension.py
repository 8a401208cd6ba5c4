"""The Jupyter server extension: slider figures are opened and saved as pictures."""

from collections.abc import Awaitable
from functools import wraps
from inspect import isawaitable
from typing import Any

from tornado.ioloop import IOLoop

from bayeslab.workbook.stills import with_stills


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # After every other extension has loaded, since jupytext's replaces the contents manager.
    IOLoop.current().add_callback(lambda: attach(server.contents_manager))


def attach(manager: Any) -> None:
    """Make a contents manager, synchronous or not, pass each notebook through `with_stills`."""
    get = manager.get

    async def later(model: Awaitable[Any]) -> Any:
        return _as_stills(await model)

    @wraps(get)
    def get_as_stills(*arguments: Any, **options: Any) -> Any:
        model = get(*arguments, **options)
        return later(model) if isawaitable(model) else _as_stills(model)

    manager.get = get_as_stills  # there is no hook for opening, and older files hold widgets
    manager.register_pre_save_hook(_as_stills)


def _as_stills(model: dict[str, Any], **_: Any) -> dict[str, Any]:
    if model.get("type") == "notebook" and model.get("content"):
        for cell in model["content"].get("cells", []):
            if cell.get("outputs"):
                cell["outputs"] = with_stills(cell["outputs"])
    return model
