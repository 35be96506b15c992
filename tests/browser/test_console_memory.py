"""What is typed into a console stays, fits a small phone, and is put right in plain words."""

from playwright.sync_api import expect

from tests.browser.officers import Bridge, act, choose, command

# The controls that are cut off at the side, or lie under the main button or below it.
OUT_OF_SIGHT = """[...document.querySelectorAll("#inputs > *, #components, #target")]
    .filter((control) => {
        const box = control.getBoundingClientRect();
        const foot = document.getElementById("commit").getBoundingClientRect().top;
        return box.right > innerWidth || box.bottom > foot + 5;
    })
    .map((control) => control.textContent)"""


def reload(page):
    page.reload()
    page.wait_for_selector("body.is-live")


def expect_faces(boxes, *faces):
    expect(boxes).to_have_count(len(faces))
    for box, face in zip(boxes.all(), faces, strict=True):
        expect(box).to_have_value(face)


def test_typed_dice_and_a_half_filled_form_are_kept(server, new_page):
    bridge = Bridge(server)
    gm, gunner = bridge.enter(new_page(), "gm"), bridge.enter(new_page(), "tamsin")
    command(gm, op="roll-initiative")
    command(gm, op="hold-course", actor="sefa", faces=[20])
    gunner.get_by_label("Use my own dice").check()
    gunner.locator("#weapons").get_by_text("Bow ballista").click()
    expect(gunner.locator("#act")).to_contain_text("3d10")
    boxes, note = gunner.locator("#commit input"), gunner.locator("#commit .bad-face")
    boxes.press_sequentially("x")
    expect(note).to_have_text("A d20 shows a whole number from 1 to 20.")
    expect(note).to_be_visible()
    boxes.fill("19")
    expect(note).to_be_hidden()

    command(gm, op="encourage", actor="isolde", targets=["tamsin"])
    expect_faces(boxes, "19", "")
    reload(gunner)
    expect_faces(boxes, "19", "")
    expect(gunner.locator("#weapons").get_by_label("Bow ballista")).to_be_checked()
    boxes.last.fill("3")
    act(gunner, "Fire")

    boxes = gunner.locator("#question input")
    expect(boxes.first).to_be_focused()
    gunner.keyboard.type("1510")
    expect_faces(boxes, "1", "5", "10")
    reload(gunner)
    expect_faces(boxes, "1", "5", "10")
    gunner.get_by_role("button", name="Use these").click()
    expect(gunner.locator("#log .card").last).to_contain_text("16")
    expect(gunner.locator("#commit input").first).to_have_value("")

    gunner.locator("#page-attacks").click()
    choose(gunner, "Attack or spell")
    gunner.get_by_text("Saving throw", exact=True).click()
    gunner.get_by_label("DC", exact=True).fill("13")
    gunner.locator("#power-form").get_by_label("Name").fill("Net")
    reload(gunner)  # before the last of it is sent
    expect(gunner.locator("#power-form").get_by_label("Name")).to_have_value("Net")
    expect(gunner.get_by_label("DC", exact=True)).to_be_visible()
    expect(gunner.get_by_label("DC", exact=True)).to_have_value("13")

    gunner.locator("#end-turn").click()
    command(gm, op="dodge", actor="quill")
    expect(gunner.locator("#log")).to_contain_text("Quill takes the Dodge action")
    gunner.locator("#resume-turn").press("Enter")
    expect(gunner.locator("#seat-head")).to_contain_text("1 of 2 attacks left")


def test_by_hand_is_for_the_gms_own_turns(server, new_page):
    gm = Bridge(server).enter(new_page(), "gm")
    command(gm, op="roll-initiative")
    command(gm, op="next-turn")
    gm.locator("#by-hand").click()
    expect(gm.locator("#seat-head h2")).to_have_text("Vesk")
    for pressed in "false", "true":
        command(gm, op="next-turn")
        expect(gm.locator("#by-hand")).to_have_attribute("aria-pressed", pressed)


def test_inputs_need_no_scroll_on_a_small_phone(server, new_page):
    bridge, page = Bridge(server), new_page(phone=True, viewport={"width": 360, "height": 740})
    command(bridge.enter(page, "gm"), op="roll-initiative")
    cases = {
        "sefa": ("offensive", "ram", "sail"),
        "quill": ("scan",),
        "brannock": ("empower", "fortify"),
        "isolde": ("taunt", "encourage"),
        "tamsin": ("fire",),
    }
    hidden = {}
    for key, actions in cases.items():
        bridge.enter(page, key)
        for action in actions:
            inputs = {"weapon": "w1"} if key == "tamsin" else {}
            command(page, op="focus", actor=key, action=action, inputs=inputs)
            expect(page.locator("#own-health")).to_be_in_viewport(ratio=1)
            hidden[action] = page.evaluate(OUT_OF_SIGHT)
    assert not any(hidden.values()), hidden


def test_a_phone_names_the_empowered_gun_and_leaves_resume_in_sight(server, new_page):
    bridge = Bridge(server)
    gm = bridge.enter(new_page(), "gm")
    page = bridge.enter(new_page(phone=True, viewport={"width": 360, "height": 740}), "tamsin")
    command(gm, op="roll-initiative")
    command(gm, op="empower", actor="brannock", weapon="w2")
    name = page.locator(".weapon:has(.empowered) .weapon-name > :first-child")
    expect(name).to_have_text("Bow mangonel")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")

    bridge.enter(page, "brannock")
    page.locator(".console").evaluate("(sheet) => sheet.scrollTo(0, sheet.scrollHeight)")
    act(page, "End turn")
    expect(page.locator("#resume-turn")).to_be_in_viewport(ratio=1)
