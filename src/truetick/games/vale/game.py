"""Vale's rules. Each room is one zone of the world, and never ends."""

import wildlife
from hero import Hero
from items import ITEMS, STOCK
from progress import Progress
from story import QUESTS
from zone import RATE, Loot, Zone

from truetick import Achievement, Axis, Board, Control, Game, Player, Refused, Vec2, command

SAVE_EVERY = 10 * RATE  # For where a hero stands. Whatever it gains or loses is saved at once.


class Vale(Game):
    title = "Vale"
    description = "A small shared world. The village lantern has gone out: bring back its Ember."
    size = (400, 260)
    tick_rate = RATE
    seats = (1, 64)
    endless = True
    zones = ["village", "forest", "cave"]
    controls = [
        Control("left", keys=["ArrowLeft", "KeyA"], gamepad=[14], touch=False),
        Control("right", keys=["ArrowRight", "KeyD"], gamepad=[15], touch=False),
        Control("up", keys=["ArrowUp", "KeyW"], gamepad=[12], touch=False),
        Control("down", keys=["ArrowDown", "KeyS"], gamepad=[13], touch=False),
        Control("act", keys=[], gamepad=[0], touch=False),  # On a keyboard, the HUD has these.
        Control("back", keys=[], gamepad=[1], touch=False),
        Axis("x", gamepad=0, negative="left", positive="right"),
        Axis("y", gamepad=1, negative="up", positive="down"),
    ]
    boards: list[Board] = []
    achievements = [
        Achievement("errand", "Good neighbour", "Finish a quest", "quests", 1, icon="item_bun"),
        Achievement(
            "lantern", "Lamplighter", "Finish the story", "quests", len(QUESTS), icon="item_ember"
        ),
        Achievement(
            "warden", "Warden", "Defeat 100 creatures", "creatures", 100, icon="item_sword"
        ),
    ]
    save_format = Progress

    def __init__(self) -> None:
        self.zone = Zone(self.option("zone"))
        self.heroes: dict[int, Hero] = {}

    def join(self, player: Player) -> None:
        saved_in = player.load(Progress).zone
        if not self.in_room() and not self.heroes and saved_in in self.zones:
            self.zone = Zone(saved_in)
        self.heroes[player.seat] = Hero(player, self.zone)

    def leave(self, player: Player) -> None:
        self.heroes.pop(player.seat).save()
        for creature in self.zone.creatures:
            if player.seat in creature.foes:
                creature.foes.remove(player.seat)

    def update(self) -> None:
        for thing in self.zone.things:
            thing.away = max(0, thing.away - 1)
        for hero in list(self.heroes.values()):
            if hero.departed:
                continue
            hero.update()
            if hero.unsaved and (self.tick + 3 * hero.player.seat) % SAVE_EVERY == 0:
                hero.save()
            for door in self.zone.doors:
                if hero.walking and door.area.contains(hero.position):
                    self.travel(hero, door.name)
                    break
        for creature in self.zone.creatures:
            wildlife.update(creature, self.zone, self.heroes)

    def travel(self, hero: Hero, name: str) -> None:
        """The save and the move are effects of one tick, and a hero who has left can do nothing."""
        for loot in hero.loot:
            if not ITEMS[loot.item].price:  # The story needs it, so it is not left behind.
                hero.progress.add(loot.item)
        hero.save()
        if self.in_room():
            hero.departed = True
            hero.player.travel(name)
        else:  # Practice has no other room to go to, so this one becomes the next zone.
            self.zone = Zone(name)
            self.heroes = {player.seat: Hero(player, self.zone) for player in self.players}
            self.heroes[hero.player.seat].save()

    def hero_of(self, player: Player) -> Hero:
        hero = self.heroes[player.seat]
        if hero.departed:
            raise Refused("You are on the road")
        return hero

    @command
    def walk_to(self, player: Player, point: Vec2) -> None:
        self.hero_of(player).head_for(self.zone.map.area.inflated(-1).nearest(point))

    @command
    def approach(self, player: Player, number: int) -> None:
        """Walk up to one of the zone's things, and talk to it, pick it or fight it."""
        if not 0 <= number < len(self.zone.things):
            raise Refused("There is nothing there")
        thing = self.zone.things[number]
        self.hero_of(player).head_for(thing.position, thing)

    @command
    def act(self, player: Player) -> None:
        self.hero_of(player).act()

    @command
    def turn_page(self, player: Player) -> None:
        self.hero_of(player).turn_page()

    @command
    def accept(self, player: Player) -> None:
        self.hero_of(player).accept()

    @command
    def walk_away(self, player: Player) -> None:
        self.hero_of(player).talk = None

    @command
    def use(self, player: Player, item: str) -> None:
        self.hero_of(player).use(item)

    @command
    def equip(self, player: Player, item: str) -> None:
        """Put an item on, or take it off."""
        hero = self.hero_of(player)
        if not hero.progress.count(item):
            raise Refused("You do not have that")
        slot = ITEMS[item].slot
        if not slot:
            raise Refused("You cannot wear that")
        if hero.progress.wears(item):
            del hero.progress.worn[slot]
        else:
            hero.progress.worn[slot] = item
        hero.save()

    @command
    def drop(self, player: Player, item: str) -> None:
        hero = self.hero_of(player)
        hero.progress.take(item)
        hero.loot.append(Loot(item, hero.position + Vec2(0.0, 6.0), dropped=True))
        hero.save()

    @command
    def buy(self, player: Player, item: str) -> None:
        hero = self.customer(player)
        if item not in STOCK:
            raise Refused("Pip has none of those")
        if hero.progress.coins < ITEMS[item].price:
            raise Refused("You cannot afford that")
        hero.progress.coins -= ITEMS[item].price
        hero.pocket(item)

    @command
    def sell(self, player: Player, item: str) -> None:
        hero = self.customer(player)
        hero.progress.take(item)
        if not ITEMS[item].price:
            raise Refused("That is not yours to sell")
        hero.progress.coins += ITEMS[item].price // 2
        hero.save()

    def customer(self, player: Player) -> Hero:
        hero = self.hero_of(player)
        if hero.talk is None or not hero.talk.shop:
            raise Refused("You are not at a shop")
        return hero
