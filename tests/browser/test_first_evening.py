"""A new table's first evening, with nothing but what its users can press, tap and type.

Each `look` on the way runs axe-core, and any error in a browser's console fails the test.
"""

from tests.browser.evening import fighting, gathering, parting
from tests.browser.evening.people import Person, Table


def test_a_gm_and_five_players_build_fight_travel_and_come_back(server, new_page):
    table = Table(
        gm=Person(new_page, "Gwen", 1440, 900),
        captain=Person(new_page, "Ana", 820, 1180, touch=True),
        helm=Person(new_page, "Bo", 360, 740, touch=True),
        navigator=Person(new_page, "Cy", 1280, 720),
        mechanic=Person(new_page, "Di", 1024, 768),
        gunner=Person(new_page, "Ed", 390, 844, touch=True),
    )
    invitation = gathering.found_a_campaign(table.gm, server)
    gathering.gather(table, invitation)
    gathering.build_a_ship(table.navigator)
    gathering.start_a_battle(table)

    fighting.roll_initiative(table)
    fighting.the_eel_bites(table)
    fighting.the_captain_encourages(table.captain)
    fighting.the_helm_rams(table)
    fighting.the_mechanic_empowers(table.mechanic)
    fighting.the_navigator_plays_by_keyboard(table.navigator)
    fighting.the_gunner_fires_twice(table)
    fighting.the_gunner_runs_forward(table.gunner)
    fighting.the_round_ends(table)
    fighting.the_gunner_wrecks_her_and_boards(table)

    parting.end_the_battle(table)
    parting.travel_and_repair(table.gm)
    parting.come_back(table, server)
