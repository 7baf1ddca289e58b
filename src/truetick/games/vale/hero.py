"""A player's character: it walks by keys or along a path, and does what its target calls for."""

import random

import story
from events import Found, Healed, Hit, News
from items import ITEMS
from progress import Progress
from quests import Talk
from zone import BODY, RATE, Creature, Loot, Patch, Thing, Zone

from truetick import Player, Refused, Vec2

SPEED = 4.0
REACH = 22.0
SWING = 11
MOST_LOOT = 30


class Hero:
    def __init__(self, player: Player, zone: Zone) -> None:
        self.player = player
        self.progress = progress = player.load(Progress)
        # An older build may have had items that this one lacks.
        progress.bag = {item: count for item, count in progress.bag.items() if item in ITEMS}
        progress.worn = {slot: item for slot, item in progress.worn.items() if item in progress.bag}
        self.zone = zone
        self.position = Vec2(progress.x, progress.y)
        if progress.zone != zone.name or not progress.x or not zone.is_open(self.position):
            self.position = zone.beside(zone.entrance(progress.zone), player.seat)
        self.facing = Vec2(0.0, 1.0)
        self.walking = False
        self.path: list[Vec2] = []
        self.target: Thing | None = None
        self.talk: Talk | None = None
        self.loot: list[Loot] = []
        self.swing = 0
        self.calm = 0  # The ticks since it was last hurt.
        self.unsaved = False
        self.departed = False

    def save(self) -> None:
        self.progress.zone = self.zone.name
        self.progress.x, self.progress.y = self.position.x, self.position.y
        self.player.save(self.progress)
        self.unsaved = False

    def head_for(self, point: Vec2, target: Thing | None = None) -> None:
        self.path = self.zone.map.find_path(self.position, point)
        self.target, self.talk = target, None

    def act(self) -> None:
        """One button for whatever is at hand."""
        if self.talk is None:
            number = self.zone.nearest(self.position, 64)
            if number >= 0:
                self.head_for(self.zone.things[number].position, self.zone.things[number])
        elif self.talk.reading:
            self.turn_page()
        elif self.talk.offer is not None:
            self.accept()

    def update(self) -> None:
        before, player = self.position, self.player
        self.swing = max(0, self.swing - 1)
        if player.pressed("act"):
            self.act()
        elif player.pressed("back"):
            self.talk = None
        keys = Vec2(player.axis("x"), player.axis("y"))
        if self.talk is None:
            if keys != Vec2():
                self.path, self.target = [], None
                self.position = self.zone.map.slide(before, keys.limited(1) * SPEED, BODY)
            elif self.target is not None:
                self.pursue(self.target)
            else:
                self.follow_path()
        self.walking = self.position != before
        if self.walking:
            self.facing = self.position - before
            self.unsaved = True
        if self.loot:
            self.gather_loot()
        self.calm += 1
        if self.calm % (4 if self.zone.by_fire(self.position) else 30) == 0 and self.calm > 60:
            self.progress.hp = min(self.progress.max_hp, self.progress.hp + 1)

    def follow_path(self) -> None:
        if self.path and self.position.distance_to(self.path[0]) < SPEED:
            self.path.pop(0)
        if self.path:
            self.position = self.zone.step(self.position, self.path[0], SPEED)

    def pursue(self, target: Thing) -> None:
        if target.away:
            self.path, self.target = [], None
        elif self.position.distance_to(target.position) > REACH:
            if not self.path:
                self.head_for(target.position, target)
            if not self.path:
                self.target = None  # There is no way to it.
            self.follow_path()
        else:
            self.path, self.facing = [], target.position - self.position
            if isinstance(target, Creature):
                self.strike(target)
            elif isinstance(target, Patch):
                target.away = 6 * RATE
                self.pocket(target.name)
            else:
                self.talk, self.target = story.talk_to(target.name, self.progress), None

    def strike(self, creature: Creature) -> None:
        if self.swing > 0 or creature.hp <= 0:
            return
        self.swing = SWING
        damage = self.progress.attack + random.randint(-1, 1)
        creature.hp -= damage
        if self.player.seat not in creature.foes:
            creature.foes.append(self.player.seat)
        self.player.emit(Hit(creature.position, damage, on_hero=False))

    def suffer(self, creature: Creature) -> None:
        progress = self.progress
        damage = max(1, creature.breed.damage - progress.defence)
        progress.hp -= damage
        self.calm, self.unsaved = 0, True
        self.player.emit(Hit(self.position, damage, on_hero=True))
        if progress.hp <= 0:
            lost = progress.coins // 5
            progress.hp, progress.coins = progress.max_hp, progress.coins - lost
            self.position, self.path, self.target = self.zone.entrance(), [], None
            self.talk = None
            self.tell("You fainted", f"You wake up {lost} coins lighter", good=False)
            self.save()
        elif self.target is None and not self.path and self.talk is None:
            self.target = creature

    def win(self, creature: Creature) -> None:
        breed, progress = creature.breed, self.progress
        progress.coins += breed.coins
        self.learn(breed.xp)
        for quest in story.under_way(progress):
            if quest.prey == creature.name:
                progress.quests[quest.id] = min(quest.kills, progress.quests[quest.id] + 1)
        wanted = any(breed.loot in quest.lacking(progress) for quest in story.under_way(progress))
        if wanted or (ITEMS[breed.loot].price > 0 and random.random() < 0.6):
            self.loot.append(Loot(breed.loot, creature.position))
        self.player.count("creatures")
        self.save()

    def learn(self, xp: int) -> None:
        level = self.progress.level
        self.progress.xp += xp
        if self.progress.level > level:
            self.progress.hp = self.progress.max_hp
            self.tell(f"Level {self.progress.level}", "You feel stronger")

    def gather_loot(self) -> None:
        for loot in list(self.loot):
            loot.age += 1
            distance = loot.position.distance_to(self.position)
            if loot.dropped:
                loot.dropped = distance < 48
            elif loot.age > 10 and distance < 40:
                loot.position = loot.position.moved_toward(self.position, 6)
                if distance < 6:
                    self.loot.remove(loot)
                    self.pocket(loot.item)
        self.loot = [loot for loot in self.loot[-MOST_LOOT:] if loot.age < 120 * RATE]

    def pocket(self, item: str) -> None:
        self.progress.add(item)
        self.player.emit(Found(self.player.seat, item))
        self.save()

    def use(self, item: str) -> None:
        progress = self.progress
        progress.take(item)
        if not ITEMS[item].heals:
            raise Refused("You cannot eat that")
        if progress.hp >= progress.max_hp:
            raise Refused("You are not hurt")
        amount = min(ITEMS[item].heals, progress.max_hp - progress.hp)
        progress.hp += amount
        self.player.emit(Healed(self.position, amount))
        self.save()

    def turn_page(self) -> None:
        talk = self.talk
        if talk is None or not talk.reading:
            return  # A double click on the last page.
        talk.page += 1
        if talk.reading or talk.offer is not None or talk.shop:
            return
        self.talk, quest = None, talk.reward
        if quest is not None and quest.is_ready(self.progress):
            quest.hand_in(self.progress)
            self.learn(quest.xp)
            self.tell("Quest complete", quest.prizes)
            self.player.count("quests")
            self.save()
            if story.talk_to(talk.speaker, self.progress).offer is not None:
                self.talk = story.talk_to(talk.speaker, self.progress)

    def accept(self) -> None:
        talk = self.talk
        if talk is None or talk.reading or talk.offer is None:
            raise Refused("Nobody has offered you a quest")
        self.progress.quests[talk.offer.id] = 0
        self.tell("New quest", talk.offer.title)
        self.talk = None
        self.save()

    def tell(self, headline: str, byline: str, good: bool = True) -> None:
        self.player.emit(News(self.player.seat, headline, byline, good))
