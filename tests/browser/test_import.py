import json

from playwright.sync_api import expect

from tests.imports import samples


def open_drop_zone(server, page):
    server.claim(page)
    campaign = server.run(
        "print(Campaign.objects.create(name='Drift').add_gm(User.objects.get()).campaign_id)"
    )
    page.goto(f"/campaigns/{campaign}/")
    page.get_by_role("link", name="Import a file").click()


def choose(page, data):
    file = {"name": "download.txt", "mimeType": "text/plain", "buffer": json.dumps(data).encode()}
    page.locator("input[type=file]").set_input_files(file)


def test_picking_from_a_file_of_many(server, new_page):
    page = new_page()
    open_drop_zone(server, page)
    choose(page, ["not", "a", "bestiary"])
    expect(page.get_by_role("alert")).to_contain_text("no kind that is known")

    choose(page, [samples.monster(name=f"Ray {number}") for number in range(30)])
    page.get_by_label("Find by name").fill("ray 17")
    row = page.locator(".finds > li:visible")
    row.get_by_text("What was understood").click()
    expect(row).to_contain_text("DC 14 Con save for half")
    row.get_by_role("checkbox").check()
    page.get_by_role("button", name="Import ticked (1)").click()
    expect(page.get_by_text("Imported 1 creature.")).to_be_visible()
    assert server.run("print(Monster.objects.get())") == "Ray 17"


def test_a_map_is_redrawn_as_it_is_fitted(server, new_page):
    page = new_page(phone=True)
    open_drop_zone(server, page)
    choose(page, samples.cabin_map())
    expect(page.locator("figcaption")).to_contain_text("doors 2, windows 0")
    page.get_by_label("Open portals are").select_option("Windows")
    expect(page.locator("figcaption")).to_contain_text("doors 1, windows 1")
    page.get_by_label("The bow is at").select_option("Top")
    expect(page.locator("figcaption")).to_contain_text("4 × 6 squares")
    page.get_by_role("button", name="Import and open the builder").click()
    page.wait_for_url(lambda url: "/import/" not in url)
    assert (
        server.run("print(len(ShipDesign.objects.get(name='download').design.decks[0].slits))")
        == "1"
    )


DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "me.json"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_dropped_character_is_confirmed(server, new_page):
    page = new_page()
    open_drop_zone(server, page)
    page.wait_for_load_state()
    page.evaluate(DROP, json.dumps(samples.character()))
    expect(page.get_by_label("Armour class")).to_have_value("15")
    page.get_by_role("button", name="Confirm and import").click()
    expect(page.get_by_text("Brannoc is imported.")).to_be_visible()
