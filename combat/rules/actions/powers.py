"""A creature's own attacks, spells and features: one action plays any of them."""

from collections import Counter

from msgspec.structs import replace

from combat.rules import conditions, limits, odds, slots, targets
from combat.rules.actions.base import Choices, Cost, Deed, Ids, Preview
from combat.rules.contacts import friends_first, target_choices
from combat.rules.errors import Refusal, need, require
from combat.rules.fighting import attacks, concentration, powers, templates
from combat.rules.fighting.saves import save
from combat.rules.fighting.shelter import shelter
from combat.rules.geometry.cover import Cover
from combat.rules.play import Play
from combat.rules.scribe import Subject
from combat.rules.sheets import Power, SlotLevel, with_power
from combat.rules.state import Battle, Creature, Place
from combat.rules.targets import Target
from combat.rules.terms import ABILITY_NAMES, Name

MOST_ATTACK_ROLLS = 20


class Use(Deed, frozen=True, kw_only=True, tag="use"):
    """Attack, cast or use a feature: one from your sheet, or any other that you describe."""

    label = "Attack or spell"

    power: Name | Power
    targets: Ids = ()  # none is yourself
    at: Place | None = None  # where an area is set, or what it points at
    slot: SlotLevel = 0  # 0 is the lowest that will do
    allies_too: bool = False  # for an area whose user chooses whom it catches

    @classmethod
    def choices(cls, state: Battle, actor: Creature) -> Choices:
        return {
            "power": {power.name: power.name for power in actor.sheet.powers},
            "targets": target_choices(state, actor),
        }

    @classmethod
    def targets_for(cls, state: Battle, actor: Creature, power: Power) -> dict[str, str]:
        """What one power could be aimed at, likeliest first."""
        return (target_choices if power.is_harmful else friends_first)(state, actor)

    def chosen(self, state: Battle) -> Power:
        if isinstance(self.power, Power):
            return self.power
        for power in state.creature(self.actor).sheet.powers:
            if power.name == self.power:
                return power
        raise Refusal("That isn’t on the sheet.")

    def counts_as(self) -> str:
        return self.power.name if isinstance(self.power, Power) else self.power

    def cost(self, state: Battle) -> Cost:
        power = self.chosen(state)
        lowest = next(iter(slots.levels(state.creature(self.actor), power.slot)), power.slot)
        return Cost(power.takes, slot=self.slot or (lowest if power.slot else 0))

    def off_turn(self, state: Battle) -> bool:
        """What costs nothing, such as a legendary action, waits for no turn."""
        return self.chosen(state).takes in ("reaction", "nothing")

    def template(self, state: Battle) -> templates.Template | None:
        actor, power = state.creature(self.actor), self.chosen(state)
        if not power.area:
            return None
        need(self.at or templates.surrounds_user(power), "Choose where to aim it.")
        return templates.lay(state, actor, power.area, self.at or actor.place, not power.range)

    def aimed_at(self, state: Battle) -> list[Target]:
        return [targets.find(state, key) for key in self.targets or (self.actor,)]

    def caught(self, state: Battle) -> templates.Caught:
        if template := self.template(state):
            power, caught = self.chosen(state), templates.caught(state, template)
            if template.area.selective and not self.allies_too:
                side = state.creature(self.actor).side  # a helpful one is for allies alone
                caught = [
                    pair for pair in caught if (pair[0].piece.side != side) == power.is_harmful
                ]
            return [(t, cover) for t, cover in caught if powers.can_affect(power, t)]
        here, power = targets.of(state, state.creature(self.actor)), self.chosen(state)
        aimed = {target.id: target for target in self.aimed_at(state)}.values()
        return [(t, shelter(state, here, t, bool(power.range)).cover) for t in aimed]

    def is_attack(self, state: Battle) -> bool:
        power = self.chosen(state)
        return power.to_hit is not None and not power.area

    def check_limits(self, state: Battle) -> None:
        if isinstance(self.power, Power):
            limits.check_power(self.power)
        too_many = len(self.targets) > MOST_ATTACK_ROLLS and self.is_attack(state)
        require(not too_many, f"Make at most {MOST_ATTACK_ROLLS} rolls.")

    def check(self, state: Battle) -> None:
        actor, power, slot = state.creature(self.actor), self.chosen(state), self.cost(state).slot
        need(power.name.strip(), "Give it a name.")
        require(power.name not in actor.recharging, f"{power.name} hasn’t recharged.")
        require(
            slot >= power.slot, f"It needs a {slots.ORDINALS[power.slot]}-level slot or higher."
        )
        slots.check(actor, slot)
        concentration.check_free(state, actor, power.charm)
        if power.takes == "attack" and actor.sheet.multiattack and actor.spent.attacks:
            fits = Counter((*actor.spent.attacks, power.name)) <= Counter(actor.sheet.multiattack)
            require(fits, f"Its attacks are {', '.join(actor.sheet.multiattack)}.")
        if template := self.template(state):
            self.check_area(state, actor, power, template)
        elif self.is_attack(state):
            self.check_attacks(state, actor, power)
        else:
            self.check_targets(state, actor, power)

    def check_area(
        self, state: Battle, actor: Creature, power: Power, template: templates.Template
    ) -> None:
        self.check_reach(state, template.source)
        if power.is_harmful and conditions.sources(actor, "charmed"):
            for target, _ in self.caught(state):
                attacks.check_not_charmed(actor, target)

    def check_attacks(self, state: Battle, actor: Creature, power: Power) -> None:
        need(self.targets, "Choose a target.")
        require(power.takes != "attack" or len(self.targets) == 1, "One attack has one target.")
        for target in self.aimed_at(state):
            self.check_reach(state, target, cover=False)
            attacks.check(state, powers.attack_with(state, actor, power, target))

    def check_targets(self, state: Battle, actor: Creature, power: Power) -> None:
        need(self.targets or not (power.damage or power.save), "Choose a target.")
        for target in self.aimed_at(state):
            reason = "Ships take spells through the Helm or the Core."
            require(target.creature or power.damage, reason)
            self.check_reach(state, target)
            if power.charm:
                limits.check_room(target.piece)
            if power.is_harmful:
                attacks.check_not_charmed(actor, target)

    def check_reach(self, state: Battle, target: Target, cover: bool = True) -> None:
        here, power = targets.of(state, state.creature(self.actor)), self.chosen(state)
        if target.id == here.id:
            return
        feet, farthest = targets.distance(state, here, target), powers.farthest(power)
        limit = f"{farthest:,}-ft {'range' if power.range else 'reach'}"
        require(feet <= farthest, f"At {feet:,} ft, that is beyond its {limit}.")
        if cover:
            found = shelter(state, here, target, bool(power.range))
            require(found.cover is not Cover.TOTAL, f"Total cover. {found.why}.")

    def preview(self, state: Battle) -> Preview:
        actor, power = state.creature(self.actor), self.chosen(state)
        note = " + ".join(map(str, power.damage))
        if self.is_attack(state):
            attack = powers.attack_with(state, actor, power, self.aimed_at(state)[0])
            return Preview(attack.d20, attack.chance, attack.ac_known, note, attack=attack)
        if not power.save:
            return Preview(note=note or (f"Heals {power.healing}" if power.healing else ""))
        caught, (ability, dc) = self.caught(state), (power.save.ability, power.save.dc)
        note = " · ".join(filter(None, (note, f"DC {dc} {ABILITY_NAMES[ability]} save")))
        if len(caught) != 1:
            return Preview(note=f"{note} · catches {len(caught)}")
        [(target, cover)] = caught
        fails = 1 - odds.to_meet(
            save(state, target.piece, ability), dc - cover.bonus * (ability == "dex")
        )
        return Preview(chance=fails, sure=not target.piece.veiled, note=note)

    def resolve(self, play: Play) -> None:
        power, actor = self.chosen(play.state), play.creature(self.actor)
        actor = slots.spent(actor, self.cost(play.state).slot)
        play.put(
            replace(actor, recharging=(*actor.recharging, power.name)) if power.recharge else actor
        )
        if not self.is_attack(play.state):
            if power.is_harmful and (power.area or {*self.targets} - {actor.id}):
                actor = attacks.reveal(play, actor)
            caught = self.caught(play.state)
            struck = [target for target, _ in caught]
            one = (" on ", struck[0]) if len(struck) == 1 and not power.area else ()
            about: list[Subject] = [actor, *struck]
            play.log.begin(
                self.rule, actor, f" uses {power.name}", *one, about=about, post=actor.post
            )
            concentration.start(play, actor, power.charm)
            powers.affect(play, actor, power, caught)
            return
        for number, key in enumerate(self.targets):
            target = targets.find(play.state, key)
            attack = powers.attack_with(play.state, play.creature(actor), power, target)
            hit, _ = attacks.make(play, attack, self.rule, power.name)
            if not number:
                concentration.start(play, actor, power.charm)
            if hit:
                powers.after_hit(play, attack, power)


class SavePower(Deed, frozen=True, kw_only=True, tag="save-power"):
    """Keep an attack, a spell or a feature on your sheet, as a button."""

    label = "Save as a button"
    takes = "nothing"

    power: Power

    def check_actor(self, state: Battle) -> None:
        state.creature(self.actor)

    def check(self, state: Battle) -> None:
        need(self.power.name.strip(), "Give it a name.")

    def check_limits(self, state: Battle) -> None:
        sheet = state.creature(self.actor).sheet
        limits.check_sheet(with_power(sheet, self.power), before=sheet)

    def resolve(self, play: Play) -> None:
        actor = play.creature(self.actor)
        play.put(replace(actor, sheet=with_power(actor.sheet, self.power)))
