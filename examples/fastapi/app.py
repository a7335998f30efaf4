# The server holds the host. Run: MODEL_URL=<an OpenAI-compatible base URL> uvicorn app:app
import os
from typing import Any

from fastapi import FastAPI, WebSocket
from fastapi.staticfiles import StaticFiles
from inlay_widget import Host, Refusal, static_dir
from openai import AsyncOpenAI
from openai.lib.streaming.chat import ChatCompletionStreamState

ASKED: Any = {"model": os.getenv("MODEL", "local"), "tools": Host().tools("openai")}
SHOWN = {"type", "delta", "name", "index", "arguments_delta"}
app, model = FastAPI(), AsyncOpenAI(base_url=os.environ["MODEL_URL"], api_key=os.getenv("MODEL_KEY", "none"))


async def answer(page: WebSocket, host: Host, messages: list[Any], text: str) -> None:
    host.begin_turn()
    messages.append({"role": "user", "content": text})
    while messages[-1]["role"] != "assistant":
        stream = ChatCompletionStreamState[None]()
        async for chunk in await model.chat.completions.create(messages=messages, stream=True, **ASKED):
            for event in stream.handle_chunk(chunk):
                await page.send_json(event.model_dump(include=SHOWN))
        reply = stream.current_completion_snapshot.choices[0].message
        messages.append({**reply.model_dump(exclude_none=True), "role": "assistant"})
        for index, call in enumerate(reply.tool_calls or []):
            outcome = host.call(call.id, call.function.name, call.function.arguments)
            await page.send_json({"index": index, "outcome": outcome.to_json()})
            report = outcome.result and await page.receive_json()
            receipt = report and host.receipt(outcome.result_seq, report["findings"], report.get("seen"))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": receipt or outcome.text})
    await page.send_json({"type": "idle"})


@app.websocket("/chat")
async def chat(page: WebSocket) -> None:
    host = Host()
    await page.accept()
    messages = [{"role": "system", "content": host.prompt}]
    await answer(page, host, messages, "Help me choose a sorting algorithm.")
    async for request in page.iter_json():
        try:
            await answer(page, host, messages, host.follow_up(request).text)
        except Refusal as refusal:
            await page.send_json({"type": "idle", "delta": str(refusal)})


app.mount("/inlay", StaticFiles(directory=static_dir()))
app.mount("/", StaticFiles(directory="page", html=True))
