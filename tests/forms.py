"""Reads a page's form as a browser would send it, so that tests post what users post."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if "disabled" in attributes or "__prefix__" in (name or ""):
            self.select = None
        elif tag == "input" and name and kind not in ("submit", "file"):
            if kind not in ("checkbox", "radio"):
                self.values.setdefault(name, []).append(attributes.get("value", ""))
            elif "checked" in attributes:
                self.values.setdefault(name, []).append(attributes.get("value", "on"))
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in attributes or self.select not in self.values:
                self.values[self.select] = [attributes["value"]]
        elif tag == "textarea":
            self.textarea, self.values[name] = name, [""]

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self.textarea = None


def filled_in(response):
    assert response.status_code == 200
    fields = _Fields()
    fields.feed(response.text)
    return fields.values


def submit(client, address, changes=()):
    """Open the page, change these fields, and send its form."""
    return client.post(address, {**filled_in(client.get(address)), **dict(changes)})
