"""The ordinary pages and the admin: accessible, and whole on a narrow phone."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.campaigns.test_pictures import png

WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"], "preload": False}
FURNISH = """
from tests.desk.furnishings import furnish
campaign = Campaign.objects.create(name="The Long Dark")
campaign.add_gm(User.objects.get())
furnish(campaign, "Wren")
print(campaign.pk, campaign.ships.get().pk, campaign.invitations.get().link)
"""


def faults(page, address):
    assert page.goto(address).ok, address
    found = [v["id"] for v in Axe().run(page, options=WCAG_AA).response["violations"]]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("wider than the screen")
    return [(address, fault) for fault in found]


def test_no_page_breaks_wcag_aa_or_overflows_a_phone(server, new_page):
    gm, guest = (new_page(viewport={"width": 360, "height": 740}) for _ in range(2))
    found = faults(guest, "/") + faults(guest, server.owner_link)
    server.claim(gm)
    campaign, ship, invitation = server.run(FURNISH).split()
    for address in ("/", "/sign-in/", "/rules/", invitation):
        found += faults(guest, address)
    for address in (
        "/",
        *(f"/campaigns/{campaign}/{page}" for page in ("", "table/", "seat/", "bestiary/new/")),
        "/admin/",
        "/admin/campaigns/member/",
        "/admin/campaigns/character/add/",
        f"/admin/campaigns/campaign/{campaign}/change/",
        f"/admin/shipyard/campaignship/{ship}/change/",
    ):
        found += faults(gm, address)
    assert found == []


def test_a_newcomer_makes_a_character_and_the_gm_gives_its_seat_away(server, new_page):
    gm, player = new_page(), new_page(phone=True)
    server.claim(gm)
    campaign, _, invitation = server.run(FURNISH + "campaign.battles.all().delete()").split()
    player.goto(invitation)
    player.get_by_label("Your name").fill("Olu")
    player.get_by_label("A character of my own").check()
    player.get_by_role("button", name="Join").click()
    player.get_by_label("Name").first.fill("Pike")
    player.get_by_text("Portrait", exact=True).first.click()
    portrait = {"name": "me.png", "mimeType": "image/png", "buffer": png(300, 300)}
    player.get_by_label("Portrait").set_input_files(portrait)
    player.get_by_role("button", name="Save").click()
    player.wait_for_url(lambda url: "/new/" not in url)
    sheet = server.run("print(Character.objects.get(name='Pike').get_absolute_url())")
    player.goto(sheet)
    expect(player.locator("img.avatar")).to_have_js_property("naturalWidth", 256)

    gm.goto(f"/campaigns/{campaign}/table/")
    gm.get_by_label("Who runs Pike").select_option(label="Wren")
    expect(gm.get_by_text("Wren now runs Pike.")).to_be_visible()
    assert player.request.get(player.url).status == 404
