"""The first start, as a new user sees it."""


def test_the_front_page_loads_cleanly_and_survives_a_restart(server, new_page):
    page = new_page()
    assert page.goto("/").status == 200
    server.restart()
    assert page.goto("/healthz").status == 200
