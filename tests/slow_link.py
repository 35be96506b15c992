"""A TCP proxy on loopback that delays all that passes, as a distant network does.

with SlowLink(server.port, lag=0.25) as link:
    page.goto(link.url + "/")
"""

import asyncio
import contextlib
import threading


class SlowLink:
    """`lag` is the round trip in seconds, and may be changed while the link is open."""

    def __init__(self, port, lag=0.0):
        self.target, self.lag = port, lag

    def __enter__(self):
        listening = threading.Event()
        self.thread = threading.Thread(target=lambda: asyncio.run(self._serve(listening)))
        self.thread.start()
        listening.wait()
        return self

    def __exit__(self, *_):
        self.loop.call_soon_threadsafe(self.closing.set)
        self.thread.join()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def _serve(self, listening):
        self.loop, self.closing = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = listener.sockets[0].getsockname()[1]
        listening.set()
        await self.closing.wait()
        listener.close()

    async def _connect(self, from_client, to_client):
        with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(to_client):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
            with contextlib.closing(to_server):
                up, down = self._carry(from_client, to_server), self._carry(from_server, to_client)
                await asyncio.gather(up, down)

    async def _carry(self, reader, writer):
        """Each chunk arrives half a round trip after it was sent, and so does the close."""
        chunks = asyncio.Queue()

        async def deliver():
            while True:
                due, chunk = await chunks.get()
                await asyncio.sleep(due - self.loop.time())
                if not chunk or writer.is_closing():
                    return writer.close()
                writer.write(chunk)

        delivery = asyncio.create_task(deliver())
        with contextlib.suppress(OSError):
            while chunk := await reader.read(1 << 16):
                chunks.put_nowait((self.loop.time() + self.lag / 2, chunk))
        chunks.put_nowait((self.loop.time() + self.lag / 2, b""))
        await delivery
