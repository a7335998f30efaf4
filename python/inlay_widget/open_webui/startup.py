"""Has our routes ready before the first page after a restart.

The app loads a filter only once a page is open, which is too late for that page. It loads an event function
as it starts, and one function cannot be both. So the filter adds this second one.
"""

from typing import Any

from open_webui.models.functions import FunctionForm, FunctionMeta, Functions

from .routes import add_routes

_ID = "inlay_startup"
_CONTENT = "from inlay_widget.open_webui.startup import Event  # noqa: F401\n"
_DESCRIPTION = (
    "The Inlay function added this, so that cards work straight after a restart. It removes itself."
)


async def _filters() -> list[Any]:
    filters = await Functions.get_functions_by_type("filter")
    return [each for each in filters if "inlay_widget.open_webui" in each.content]


async def add_startup_function() -> None:
    filters = await _filters()
    if filters and not await Functions.get_function_by_id(_ID):
        meta = FunctionMeta(description=_DESCRIPTION)
        form = FunctionForm(id=_ID, name="Inlay start-up", content=_CONTENT, meta=meta)
        await Functions.insert_new_function(filters[0].user_id, "event", form)
        await Functions.update_function_by_id(_ID, {"is_active": True})


class Event:
    async def event(self, __event_name__: str, __app__: Any) -> None:
        if __event_name__ != "system.startup.started":
            return
        if filters := await _filters():
            if any(each.is_active for each in filters):
                add_routes(__app__)
        else:
            await Functions.delete_function_by_id(_ID)
