"""Opens the conversation that a branch of a chat holds, and keeps the notes that were sent in it."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cached_property

from open_webui.models.chats import Chats
from open_webui.utils.chat_id import is_saved_chat_id
from open_webui.utils.misc import get_message_list

from ..conversation import Conversation
from ..results import Json
from .embed import record_in

#: Notes hold the user's values, so they are in the chat's `meta`, which is no part of a shared copy.
NOTES_KEY = "inlay_notes"
#: A temporary chat is stored nowhere, so the latest few are kept in memory.
TEMPORARY_CHATS = 64


@dataclass
class Said:
    """A message in the user's role. Its notes are `None` until it has been sent."""

    id: str
    text: str
    notes: list[Json] | None


@dataclass
class History:
    conversation: Conversation
    said: list[Said] = field(default_factory=list)
    #: Each widget's record, by its `result_seq`.
    records: dict[int, Json] = field(default_factory=dict)
    #: What is attached to the user's messages.
    files: list[Json] = field(default_factory=list)

    @cached_property
    def tools(self) -> dict[str, Json]:
        """Inlay's own, by name."""
        offered = self.conversation.engine.ask("tools", provider="openai")
        return {tool["function"]["name"]: tool for tool in offered}

    def take_message(self, message: Json, notes: list[Json] | None) -> None:
        self.conversation.apply("turn")
        for note in notes or []:
            self.conversation.apply("note", note=note["stored"])
        self.said.append(Said(message["id"], str(message.get("content") or ""), notes))
        self.files += message.get("files") or []

    def take_output(self, output: list[Json]) -> None:
        calls: dict[str, Json] = {}
        for item in output:
            if item.get("type") == "function_call":
                calls[item["call_id"]] = item
            elif item.get("type") == "function_call_output" and item["call_id"] in calls:
                self._take_call(calls[item["call_id"]], item)

    def _take_call(self, call: Json, result: Json) -> None:
        id, name = call["call_id"], call["name"]
        text = "".join(part.get("text", "") for part in result.get("output") or [])
        if name not in self.tools:
            self.conversation.note_tool(id, name, text, has_failed=result.get("status") != "completed")
        elif record := record_in(result.get("embeds") or []):
            sources = record.get("sources") or []
            outcome = self.conversation.restore(id, name, record["arguments"], record["outcome"], sources)
            self.records[outcome.result_seq] = record
        else:
            is_refused = name in self.conversation.drawing_tools
            ending = {"type": "refused", "reason": text} if is_refused else {"type": "answered"}
            self.conversation.restore(id, name, call.get("arguments") or "", ending, [])


_temporary: OrderedDict[tuple[str, str], History] = OrderedDict()


def _reopen(chat_id: str, branch: list[Json], notes: dict[str, list[Json]]) -> History:
    history = History(Conversation({"edits": True, "data": True}, chat_id))
    for message in branch:
        if message["role"] == "user":
            history.take_message(message, notes.get(message["id"]))
        else:
            history.take_output(message.get("output") or [])
    return history


async def open_history(chat_id: str, message_id: str, user_id: str) -> History:
    """Up to this message. The caller has checked that the user may write in the chat."""
    if not is_saved_chat_id(chat_id):
        key = (user_id, chat_id)
        if key not in _temporary:
            _temporary[key] = await asyncio.to_thread(_reopen, chat_id, [], {})
        _temporary.move_to_end(key)
        if len(_temporary) > TEMPORARY_CHATS:
            _temporary.popitem(last=False)
        return _temporary[key]
    chat = await Chats.get_chat_by_id(chat_id)
    branch = get_message_list(await Chats.get_messages_map_by_chat_id(chat_id) or {}, message_id)
    return await asyncio.to_thread(_reopen, chat_id, branch, ((chat and chat.meta) or {}).get(NOTES_KEY, {}))


async def store_notes(chat_id: str, said: Said) -> None:
    if not is_saved_chat_id(chat_id):
        return
    async with Chats._chat_transaction(chat_id) as (_, chat):
        if chat:
            meta = chat.meta or {}
            chat.meta = {**meta, NOTES_KEY: {**meta.get(NOTES_KEY, {}), said.id: said.notes}}


async def may_write(chat_id: str, user: object) -> bool:
    """A temporary chat is kept under its user's id, so another user finds only an empty one."""
    if not is_saved_chat_id(chat_id):
        return True
    return await Chats.get_accessible_chat_by_id(chat_id, user, permission="write") is not None
