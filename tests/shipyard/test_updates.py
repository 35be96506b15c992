from channels.testing import WebsocketCommunicator

from spelljam_site.asgi import application
from tests.cast import headers_of
from tests.rooms.sockets import db, live
from tests.shipyard.yard import do, heron


async def knock(member, draft):
    address = f"{draft.get_absolute_url()}socket"
    socket = WebsocketCommunicator(application, address, await db(headers_of, member))
    accepted, _ = await socket.connect(timeout=30)
    return socket if accepted else await socket.disconnect(timeout=30)


@live
async def test_only_those_who_may_open_a_design_hear_of_its_edits(gm, officer, other_gm):
    secret, draft = await db(heron, gm), await db(heron, officer)
    assert not await knock(officer, secret)
    assert not await knock(other_gm, draft)

    socket = await knock(officer, draft)
    await db(do, gm, draft, "shift", right=1)
    assert await socket.receive_from(timeout=30) == "2"
    officer.removed = True
    await db(officer.save)
    await db(do, gm, draft, "shift", right=1)
    assert (await socket.receive_output(timeout=30))["type"] == "websocket.close"
    await socket.disconnect(timeout=30)
