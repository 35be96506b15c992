"""Times each page, admin list, import and export, at a usual size and at ten times that."""

import asyncio
import html
import json
import re
import secrets
import statistics
import time
from urllib.parse import urljoin

import aiohttp

from tests import remote
from tests.imports import samples

USUAL = 10  # of each thing in a campaign; an import has three times as many monsters
FURNISH = """
from tests.desk.furnishings import furnish
campaign = Campaign.objects.get(pk={campaign})
for number in range(campaign.monsters.count(), {count}):
    furnish(campaign, f"Wren {{number}}")
"""
LINK = re.compile(r'(?:href|hx-get)="(/[^"?#]*)"')
PASSED_OVER = re.compile(r"/static/|/me/|/join/|sign-|logout|/delete|/history/|\.svg$")


def kind_of(address):
    """Addresses that differ only in an id are one page."""
    return re.sub(r"(?<=/)\d+(?=/)|(?<=ships/)\w+(?=/)|(?<=characters/)(?!new/)\w+", "N", address)


async def timed(request, times=5):
    """The median, in milliseconds, with the last body. None if it isn't a page."""
    samples = []
    for _ in range(times):
        start = time.perf_counter()
        async with request() as response:
            body = await response.read()
        if response.status != 200:
            return None, ""
        samples.append(1000 * (time.perf_counter() - start))
    return round(statistics.median(samples), 1), body.decode(errors="replace")


async def crawl(http, server, first):
    """Follow the GM's links, once to each kind of page."""
    figures, waiting = {}, list(first)
    for address in waiting:
        if kind_of(address) not in figures and not PASSED_OVER.search(address):
            url = urljoin(server.url, address)
            milliseconds, body = await timed(lambda url=url: http.get(url, allow_redirects=False))
            figures[kind_of(address)] = milliseconds
            waiting += map(html.unescape, LINK.findall(body))
    return {kind: milliseconds for kind, milliseconds in figures.items() if milliseconds}


async def upload(http, server, campaign, count):
    """From choosing a file of monsters to its preview."""
    url = f"{server.url}/campaigns/{campaign}/import/"
    async with http.get(url) as response:
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', await response.text())[1]
    monsters = json.dumps([samples.monster(name=f"Ray {number}") for number in range(count)])

    def request():
        form = aiohttp.FormData({"csrfmiddlewaretoken": token})
        form.add_field("file", monsters.encode(), filename="monsters.json")
        # Named afresh, or the server would take it for a repeat and not read it.
        return http.post(url, data=form, headers={"Idempotency-Key": secrets.token_hex(8)})

    return (await timed(request))[0]


async def at_size(server, table, times):
    campaign = table["campaign"]
    server.run(FURNISH.format(campaign=campaign, count=USUAL * times))
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        http.cookie_jar.update_cookies([table["cookies"]["gm"].split("=")])
        first = f"/battles/{table['battle']}/", f"/campaigns/{campaign}/", "/", "/admin/"
        figures = await crawl(http, server, first)
        figures["an import"] = await upload(http, server, campaign, 3 * USUAL * times)
        return figures


def measure(server):
    """For each page, its milliseconds at the two sizes. The room has 60 tokens, and then 600."""
    usual, large = (
        asyncio.run(at_size(server, remote.open_tables(server, ships=2 * times)[0], times))
        for times in (1, 10)
    )
    return {kind: (usual[kind], large[kind]) for kind in sorted(usual) if kind in large}
