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
