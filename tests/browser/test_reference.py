from playwright.sync_api import expect


def test_the_rules_are_linked_to_and_searched_on_a_phone(new_page):
    page = new_page(phone=True)
    page.goto("/rules/#overload")
    expect(page.locator("#overload")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_label("Search the rules").fill("glyph FISH")
    expect(page.locator("article:visible h3")).to_have_text(["Refuelling"])
    page.get_by_label("Search the rules").fill("kobold")
    expect(page.locator("#rules-found")).to_have_text("No rule has those words")

    def found(words):
        page.get_by_label("Search the rules").fill(words)
        return page.locator("article:visible h3").all_inner_texts()

    for american, british in [
        ("maneuver", "manoeuvre"),
        ("defense", "defence"),
        ("offense", "offence"),
        ("armor", "armour"),
        ("center", "centre"),
        ("stabilize", "stabilise"),
        ("refueling", "refuelling"),
    ]:
        assert found(american) == found(british) != [], american
