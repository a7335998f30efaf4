"""Serves the element and our page script from the app, and answers the cards' requests."""

import asyncio
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, FastAPI, HTTPException, Response
from fastapi.staticfiles import StaticFiles
from open_webui.config import STATIC_DIR
from open_webui.utils.auth import get_verified_user

from .. import static_dir
from ..results import Json, Refusal
from .embed import BASE
from .history import may_write, open_history
from .page import SCRIPT

router = APIRouter()


class _Files(StaticFiles):
    def file_response(self, *given: Any, **named: Any) -> Response:
        response = super().file_response(*given, **named)
        # An embed's origin is opaque. After an upgrade, old and new files must not mix.
        response.headers.update({"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"})
        return response


@router.get("/static/loader.js")
def loader() -> Response:
    """Every page of the app loads this. What an admin has put in the file stays."""
    own = Path(STATIC_DIR, "loader.js")
    ours = f"globalThis.inlayPage ??= import('{SCRIPT}');\n".encode()
    text = ours + (own.read_bytes() if own.exists() else b"")
    return Response(text, media_type="text/javascript", headers={"Cache-Control": "no-cache"})


@router.post(BASE + "/admit/{kind}")
async def admit(
    kind: Literal["follow_up", "fix", "ask"],
    chat_id: Annotated[str, Body(alias="chatId")],
    message_id: Annotated[str, Body(alias="messageId")],
    request: Annotated[Json, Body()],
    user: Annotated[Any, Depends(get_verified_user)],
) -> Json:
    if not await may_write(chat_id, user):
        raise HTTPException(403, "This chat is not yours.")
    conversation = (await open_history(chat_id, message_id, user.id)).conversation
    try:
        if kind == "ask":
            return asdict(await asyncio.to_thread(conversation.ask, request))
        return asdict(await asyncio.to_thread(conversation.admit, kind, request))
    except (Refusal, ValueError) as error:
        raise HTTPException(400, str(error)) from error


def add_routes(app: FastAPI) -> None:
    """They go first, since the app's last route answers every path. Saving the function runs this again."""
    if not hasattr(app.state, "has_inlay"):
        app.state.has_inlay = True
        ours = APIRouter()
        ours.include_router(router)
        ours.mount(BASE, _Files(directory=static_dir()))
        app.router.routes[:0] = ours.routes
