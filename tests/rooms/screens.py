"""A page's document, kept live by its socket's frames as a browser would keep it."""

import difflib

from lxml import html

from combat.rooms import screen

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
