"""A stand-in for the Figma plugin, which answers at once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
import msgspec
from websockets.asyncio.client import connect

from ds_eval.interface_times.work import NODES

PICTURE = b"\x89PNG\r\n\x1a\n".ljust(200_000, b"\0")
_ROW = 5


@asynccontextmanager
async def plugin_at(port: int) -> AsyncIterator[None]:
    frame = _frame()
    image = {"nodeId": frame["id"], "nodeName": frame["name"], "data": PICTURE}
    data = {"get_node": {"nodes": [frame]}, "get_screenshot": {"images": [image]}}
    address = f"ws://127.0.0.1:{port}/ws?fileKey=timing&fileName=Timing"
    async with connect(address, proxy=None) as socket, anyio.create_task_group() as tasks:

        async def answer() -> None:
            while True:
                request = msgspec.msgpack.decode(await socket.recv(decode=False))
                reply = {"requestId": request["requestId"], "ok": True, "data": data.get(request["type"], {})}
                await socket.send(msgspec.msgpack.encode(reply))

        tasks.start_soon(answer)
        yield
        tasks.cancel_scope.cancel()


def _frame() -> dict[str, object]:
    def layer(id: str, name: str, x: int, y: int, width: int, height: int) -> dict[str, object]:
        return {"id": id, "name": name, "type": "FRAME", "x": x, "y": y, "width": width, "height": height}

    def row(number: int) -> dict[str, object]:
        cells = [
            layer(f"{number + 2}:{cell}", f"Cell {cell}", 100 * cell, 8, 60 + number, 24)
            | {"type": "TEXT", "characters": f"Order {number}.{cell}"}
            for cell in range(1, _ROW)
        ]
        return layer(f"{number + 2}:0", f"Row {number}", 0, 48 * number, 600, 40) | {"children": cells}

    rows = [row(number) for number in range(NODES // _ROW)]
    return layer("1:2", "Orders", 0, 0, 600, 48 * len(rows)) | {"children": rows}
