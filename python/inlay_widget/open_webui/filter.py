"""The hooks that Open WebUI calls. It passes each argument whose name it knows."""

import asyncio
from functools import partial
from typing import Any

from open_webui.main import app
from open_webui.utils.misc import add_or_update_system_message, get_system_message

from ..results import Json
from .history import open_history, store_notes
from .notes import insert_notes, notes_due
from .page import Page, Send
from .reply import PRESENCE_S, Reply
from .routes import add_routes
from .startup import add_startup_function


def _replies(request: Any) -> dict[str, Reply]:
    """By message, since one request may be answered by several models. They go when the request does."""
    if not hasattr(request.state, "inlay_replies"):
        request.state.inlay_replies = {}
    replies: dict[str, Reply] = request.state.inlay_replies
    return replies


def _can_draw(body: Json, metadata: Json) -> bool:
    """A plain API request has no page, and the app runs native tool calls only in a reply that streams."""
    has_page = all(metadata.get(key) for key in ("session_id", "chat_id", "message_id", "user_message_id"))
    is_native = (metadata.get("params") or {}).get("function_calling") != "legacy"
    return bool(
        has_page and is_native and body.get("stream") and not metadata["chat_id"].startswith("channel:")
    )


async def _run(reply: Reply, name: str, /, **given: Any) -> object:
    return await reply.run(name, given)


class Filter:
    def __init__(self) -> None:
        add_routes(app)
        # While it is being saved, this function is not yet in the app's database.
        self._has_startup = False

    async def inlet(
        self,
        body: Json,
        __request__: Any,
        __metadata__: Json,
        __user__: Json,
        __event_emitter__: Send,
        __event_call__: Send,
    ) -> Json:
        """Once for each reply."""
        if not _can_draw(body, __metadata__):
            return body
        if not self._has_startup:
            self._has_startup = True
            await add_startup_function()
        chat_id, message_id = __metadata__["chat_id"], __metadata__["message_id"]
        # A reply that is being continued has calls of its own.
        last_id = __metadata__.get("assistant_message_id") or __metadata__["user_message_id"]
        history = await open_history(chat_id, last_id, __user__["id"])
        if all(said.id != __metadata__["user_message_id"] for said in history.said):
            history.take_message(__metadata__["user_message"], None)
        page, said = Page(__event_emitter__, __event_call__), history.said[-1]
        if said.notes is None:
            news = await page.ask("news", {"chatId": chat_id, "text": said.text}, PRESENCE_S)
            said.notes = await asyncio.to_thread(notes_due, history, news) if news else []
            await store_notes(chat_id, said)
        insert_notes(body["messages"], history.said)
        _replies(__request__)[message_id] = Reply(history, page, __user__["id"], chat_id, message_id)
        return body

    def request(self, body: Json, __request__: Any, __metadata__: Json) -> Json:
        """Before each request to the model, and so again after each round of tools."""
        reply = _replies(__request__).get(__metadata__.get("message_id", ""))
        if not reply:
            return body
        reply.begin_request(body["messages"])
        if reply.prompt not in str((get_system_message(body["messages"]) or {}).get("content")):
            body["messages"] = add_or_update_system_message(reply.prompt, body["messages"], append=True)
        runnable = __metadata__.setdefault("tools", {})
        for name, tool in reply.tools.items():
            runnable[name] = {"spec": tool["function"], "callable": partial(_run, reply, name)}
        given = body.get("tools") or []
        others = [tool for tool in given if tool.get("function", {}).get("name") not in reply.tools]
        body["tools"] = [*others, *reply.tools.values()]
        return body

    def stream(self, event: Json, __request__: Any, __metadata__: Json) -> Json:
        reply = _replies(__request__).get(__metadata__.get("message_id", ""))
        if reply and isinstance(event, dict):
            reply.read(event)
        return event
