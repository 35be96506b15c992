"""A page's document, kept live by its socket's frames as a browser would keep it."""

import difflib

from lxml import html

from combat.rooms import screen
from tests.cast import client_of
from tests.rooms.sockets import Page, db

# Later tokens are only painted on top, so their order in a layer doesn't count.
UNORDERED = ("aboard-", "adrift")


class Screen:
    def __init__(self, text):
        self.root = html.fromstring(text)

    def find(self, element_id):
        return self.root.get_element_by_id(element_id, None)

    def apply(self, fragments):
        for partial in html.fragments_fromstring(fragments) if fragments.strip() else ():
            how, *options = partial.get("hx-swap").split()
            content = partial[0] if "strip:true" in options else partial
            if how == "beforeend":
                for child in content:
                    self._remove(self.find(child.get("id", "")))
            if (target := self.find(partial.get("hx-target")[1:])) is not None:
                self._swap(target, content, how)

    def slots(self):
        """What each panel shows, and the log."""
        elements = self.root.xpath("//*[@id]")
        named = {element.get("id"): element for element in elements}
        assert len(named) == len(elements), "Two elements have one id"
        return {s: named[s] for s in (*screen.SHARED, *screen.PERSONAL, "log") if s in named}

    def _swap(self, target, content, how):
        if how == "delete":
            self._remove(target)
        elif how == "beforeend":
            target.extend(content)
        elif how in ("innerHTML", "innerMorph"):
            target.text, target[:] = content.text, content[:]
        else:
            (new,) = content
            if "hx-morph-skip-children" in new.attrib or "hx-morph-skip-children" in target.attrib:
                new[:] = target[:]
            new.tail = target.tail
            target.getparent().replace(target, new)

    def _remove(self, element):
        if element is not None:
            element.drop_tree()


class Seat:
    """One person's page: its socket, and the document that it shows."""

    def __init__(self, table, member):
        self.table, self.member, self.focus, self.client = table, member, {}, None

    async def open(self):
        self.client = self.client or await db(client_of, self.member)
        self.screen = await self.load()
        self.page = await Page.knock(self.table.battle, self.member)
        await self.send("hello", stamp=self.screen.root.body.get("data-stamp"), focus=self.focus)
        await self.read()
        return self

    async def load(self):
        return Screen(await self.fetch(""))

    async def fetch(self, page):
        response = await db(self.client.get, self.table.battle.get_absolute_url() + page)
        assert response.status_code == 200
        return response.text

    async def send(self, op, **fields):
        frame = await self.page.send(op, **fields)
        assert "went wrong" not in (frame.refusal or "")
        self.page.unread.append(frame)
        return frame

    async def read(self):
        """Apply what has come, as the page's script does, and give its HTML."""
        text = ""
        for frame in await self.page.arrived():
            text += frame.html
            self.screen.apply(frame.html)
            if frame.header.get("event") == "focus":
                self.focus = frame.header["data"]
            if frame.header.get("refresh"):
                self.screen.apply(await self.fetch("refresh"))
            if frame.header.get("again"):
                await self.send("hello", focus=self.focus)
                return text + await self.read()
        return text

    async def afresh(self):
        """What a reload would show, with the same things picked."""
        if not self.focus:
            return await self.load()
        twin = Seat(self.table, self.member)
        twin.focus, twin.client = self.focus, self.client
        await (await twin.open()).page.leave()
        return twin.screen


def difference(live, fresh):
    """Empty if two slots show the same. A live log may reach further back."""
    if html.tostring(live) == html.tostring(fresh):
        return ""
    was, now = [*_lines(live)], [*_lines(fresh)]
    was = was[len(was) - len(now) :] if live.get("id") == "log" else was
    return "\n".join([*difflib.unified_diff(was, now, n=1, lineterm="")][2:12])


def _lines(element):
    """Its inside, a tag or a run of text to a line, so that a difference is easy to read."""
    children = [*element]
    if element.get("id", "").startswith(UNORDERED):
        children.sort(key=lambda child: child.get("id", ""))
    yield from _words(element.text)
    for child in children:
        yield f"<{child.tag} {sorted(child.attrib.items())}>"
        yield from _lines(child)
        yield from _words(child.tail)


def _words(text):
    return [" ".join(text.split())] if text and text.strip() else []
