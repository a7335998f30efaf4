"""One reply of the model's: passes its calls to the page as they stream, and runs them."""

import asyncio
import json
import logging
import secrets
from contextlib import suppress

from fastapi.responses import HTMLResponse
from open_webui.utils.middleware import _is_tool_result_error

from ..results import Json, Outcome
from .embed import VERSION, embed_of
from .files import reader
from .history import History
from .page import Page
from .streaming import StreamedCall, pieces_in

log = logging.getLogger(__name__)

#: An event for each delta would hold the report up by many seconds.
BATCH_S = 0.1
#: A page that shows the chat answers well within this. One that has moved to another never does.
PRESENCE_S = 15.0


def _has_arguments(call: StreamedCall, given: Json) -> bool:
    with suppress(ValueError, AttributeError):
        return bool(given.items() <= json.loads(call.arguments).items())
    return False


class Reply:
    def __init__(self, history: History, page: Page, user_id: str, chat_id: str, message_id: str) -> None:
        self._history, self._conversation, self._page, self._user_id = (
            history,
            history.conversation,
            page,
            user_id,
        )
        self._place = {"chatId": chat_id, "messageId": message_id}
        self.prompt, self.tools = history.conversation.prompt, history.tools
        #: Those of the model's latest request, by the provider's index.
        self._calls: dict[object, StreamedCall] = {}
        self._batch: asyncio.Task[None] | None = None
        self._ending: asyncio.Task[None] | None = None
        self._is_watched = False

    def begin_request(self, messages: list[Json]) -> None:
        """The request holds the results of the calls before it."""
        results = {
            each.get("tool_call_id"): str(each["content"]) for each in messages if each["role"] == "tool"
        }
        for call in self._calls.values():
            if call.name not in self.tools and call.id in results:
                result = results[call.id]
                self._conversation.note_tool(call.id, call.name, result, _is_tool_result_error(result))
        self._calls = {}

    def read(self, event: Json) -> None:
        for piece in pieces_in(event):
            if piece.name and piece.index not in self._calls:
                self._calls[piece.index] = StreamedCall(piece.id or secrets.token_hex(8), piece.name)
                if piece.name not in self.tools:
                    self._conversation.note_tool(self._calls[piece.index].id, piece.name, None)
            call, delta = self._calls.get(piece.index), piece.holder.get(piece.key)
            if call and call.name in self._conversation.drawing_tools and isinstance(delta, str):
                piece.holder[piece.key] = call.add(delta)
                self._watch_for_end()
                self._batch = self._batch or asyncio.create_task(self._send_batch())

    def _watch_for_end(self) -> None:
        """Stop cancels the task that reads the stream, and calls no hook."""

        def end(_: object) -> None:
            self._ending = asyncio.create_task(self._send_end())

        if not self._is_watched and (task := asyncio.current_task()):
            self._is_watched = True
            task.add_done_callback(end)

    async def _send_end(self) -> None:
        await self._send_deltas()
        await self._page.tell("end", self._place)

    async def _send_batch(self) -> None:
        await asyncio.sleep(BATCH_S)
        self._batch = None
        await self._send_deltas()

    async def _send_deltas(self) -> None:
        for call in list(self._calls.values()):
            start, call.sent = call.sent, len(call.arguments)
            if start < call.sent and not call.has_run:
                delta = {"delta": call.arguments[start:], "isFirst": start == 0}
                await self._page.tell(
                    "stream", {**self._place, "callId": call.id, "name": call.name, **delta}
                )

    async def run(self, name: str, given: Json) -> str | tuple[HTMLResponse, str]:
        """The app gives a tool neither its call's id nor the text of its arguments."""
        waiting = (call for call in self._calls.values() if call.name == name and not call.has_run)
        call = next((call for call in waiting if _has_arguments(call, given)), None)
        call = call or StreamedCall(secrets.token_hex(8), name, json.dumps(given, ensure_ascii=False))
        call.has_run = True
        read = reader(self._history, self._user_id)
        outcome, stored = await asyncio.to_thread(
            self._conversation.call, call.id, name, call.arguments, read
        )
        if not outcome.result:
            await self._page.tell("refuse", {**self._place, "callId": call.id, "reason": outcome.text})
            return outcome.text
        record = self._history.records[outcome.result_seq] = self._record_of(call, outcome, stored)
        await self._page.tell("accept", {**self._place, "record": record})
        embed = embed_of(record, str((outcome.args or given).get("title") or ""))
        return HTMLResponse(embed, headers={"Content-Disposition": "inline"}), await self._receipt(
            call, outcome
        )

    def _record_of(self, call: StreamedCall, outcome: Outcome, stored: Json) -> Json:
        def tag_of(result_seq: int | None) -> str | None:
            return self._history.records.get(result_seq or 0, {}).get("tag")

        earlier = [{"tag": tag_of(each["resultSeq"]), "state": each.get("state")} for each in outcome.earlier]
        has_own_data = outcome.data_from == outcome.result_seq
        return {
            "version": VERSION,
            "tag": secrets.token_hex(8),
            "chat": self._place["chatId"],
            "callId": call.id,
            "name": call.name,
            "arguments": call.arguments,
            "outcome": stored,
            "summary": outcome.summary,
            "earlier": earlier,
            "sources": outcome.sources if has_own_data else None,
            "dataTag": None if has_own_data else tag_of(outcome.data_from),
        }

    async def _receipt(self, call: StreamedCall, outcome: Outcome) -> str:
        asked = {**self._place, "callId": call.id}
        is_there = await self._page.ask("isThere", asked, PRESENCE_S)
        answer = is_there and await self._page.ask(
            "report", asked, self._conversation.longest_wait_s + PRESENCE_S
        )
        if answer == "unplaced":
            log.warning("Inlay falls back to an embed, since the page has no place for a card that it knows.")
        elif answer:
            with suppress(ValueError):
                return str(
                    self._conversation.engine.change("receipt", result_seq=outcome.result_seq, report=answer)
                )
        return outcome.text
