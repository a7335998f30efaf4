"""Talks to our script in the user's page, by the app's `execute` events."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from ..results import Json
from .embed import BASE

Send = Callable[[Json], Awaitable[Any]]

log = logging.getLogger(__name__)

SCRIPT = f"{BASE}/open-webui.js"


def _event(method: str, argument: object) -> Json:
    # The app never answers for code that throws. A page from before the function was added lacks the script.
    code = (
        f"try {{ const page = await (globalThis.inlayPage ??= import('{SCRIPT}'));"
        f" return {{ answer: await page.{method}(JSON.parse({json.dumps(json.dumps(argument))})) }} }}"
        " catch (error) { return { failure: String(error) } }"
    )
    return {"type": "execute", "data": {"code": code}}


class Page:
    def __init__(self, emit: Send, call: Send) -> None:
        self._emit, self._call = emit, call

    async def tell(self, method: str, argument: object) -> None:
        """Goes to each of the user's tabs."""
        await self._emit(_event(method, argument))

    async def ask(self, method: str, argument: object, limit_s: float) -> Any:
        """Gives `None` if the tab has closed, has moved to another chat or has failed."""
        try:
            reply = await asyncio.wait_for(self._call(_event(method, argument)), limit_s)
        except asyncio.TimeoutError:
            return None
        if isinstance(reply, dict) and "failure" in reply:
            log.warning("Inlay falls back to an embed, since its page script failed: %r", reply["failure"])
        return reply.get("answer") if isinstance(reply, dict) else None
