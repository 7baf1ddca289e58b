"""A space shooter: sprites in groups, waves from a table, power-ups and a boss."""

import math
import random

WIDTH, HEIGHT = 480, 640
FPS = 60
ENEMY_TYPES = {
    "scout": {"hp": 1, "speed": 2.5, "score": 10, "size": (24, 24), "fires": False},
    "gunner": {"hp": 3, "speed": 1, "score": 25, "size": (32, 28), "fires": True},
    "tank": {"hp": 8, "speed": 0.6, "score": 60, "size": (48, 40), "fires": True},
}
WAVES = [
    [("scout", 6)],
    [("scout", 4), ("gunner", 3)],
    [("gunner", 4), ("tank", 2)],
    "boss",
]


class Rect:
    def __init__(self, x, y, w, h):
        self.x, self.y, self.w, self.h = x, y, w, h

    @property
    def center(self):
        return (self.x + self.w / 2, self.y + self.h / 2)

    @center.setter
    def center(self, pos):
        self.x = pos[0] - self.w / 2
        self.y = pos[1] - self.h / 2

    @property
    def right(self):
        return self.x + self.w

    @property
    def bottom(self):
        return self.y + self.h

    def move_ip(self, dx, dy):
        self.x += dx
        self.y += dy

    def clamp_ip(self, other):
        self.x = max(other.x, min(self.x, other.right - self.w))
        self.y = max(other.y, min(self.y, other.bottom - self.h))

    def colliderect(self, other):
        return (
            self.x < other.right
            and other.x < self.right
            and self.y < other.bottom
            and other.y < self.bottom
        )


SCREEN = Rect(0, 0, WIDTH, HEIGHT)


class Sprite:
    def __init__(self, *groups):
        self.groups = []
        for group in groups:
            group.add(self)

    def kill(self):
        for group in self.groups:
            group.remove(self)
        self.groups = []

    def alive(self):
        return len(self.groups) > 0

    def update(self, *args):
        pass


class Group:
    def __init__(self):
        self.spritedict = {}

    def add(self, sprite):
        self.spritedict[sprite] = None
        sprite.groups.append(self)

    def remove(self, sprite):
        del self.spritedict[sprite]

    def sprites(self):
        return list(self.spritedict)

    def update(self, *args):
        for sprite in self.sprites():
            sprite.update(*args)

    def __iter__(self):
        return iter(self.sprites())

    def __len__(self):
        return len(self.spritedict)


def spritecollide(sprite, group, dokill):
    hits = [s for s in group if sprite.rect.colliderect(s.rect)]
    if dokill:
        for s in hits:
            s.kill()
    return hits


def groupcollide(a, b, kill_a, kill_b):
    crashed = {}
    for sprite in a:
        hits = spritecollide(sprite, b, kill_b)
        if hits:
            crashed[sprite] = hits
            if kill_a:
                sprite.kill()
    return crashed


all_sprites = Group()
enemies = Group()
bullets = Group()
enemy_bullets = Group()
powerups = Group()


class Bullet(Sprite):
    def __init__(self, pos, angle, speed, group, damage=1):
        super().__init__(all_sprites, group)
        self.rect = Rect(0, 0, 4, 10)
        self.rect.center = pos
        self.vel = [
            round(math.cos(math.radians(angle)) * speed, 3),
            round(math.sin(math.radians(angle)) * speed, 3),
        ]
        self.damage = damage

    def update(self, game):
        self.rect.move_ip(*self.vel)
        if not self.rect.colliderect(SCREEN):
            self.kill()


class Player(Sprite):
    def __init__(self):
        Sprite.__init__(self, all_sprites)
        self.rect = Rect(WIDTH // 2, HEIGHT - 60, 30, 30)
        self.lives = 3
        self.shield = 100
        self.cooldown = 0
        self.effects = {}

    def update(self, game):
        keys = game.keys
        self.rect.move_ip((keys["right"] - keys["left"]) * 5, 0)
        self.rect.clamp_ip(SCREEN)
        self.cooldown = max(0, self.cooldown - 1)
        if keys["fire"] and not self.cooldown:
            self.shoot()
        for name in list(self.effects.keys()):
            self.effects[name] -= 1
            if self.effects[name] <= 0:
                del self.effects[name]

    def shoot(self):
        angles = (-100, -90, -80) if "spread" in self.effects else (-90,)
        for angle in angles:
            Bullet(self.rect.center, angle, 9, bullets)
        self.cooldown = 6 if "rapid" in self.effects else 14

    def hurt(self, amount):
        self.shield -= amount
        if self.shield <= 0:
            self.lives -= 1
            self.shield = 100
            self.effects.clear()


class Enemy(Sprite):
    def __init__(self, kind, x, y):
        super().__init__(all_sprites, enemies)
        data = ENEMY_TYPES[kind]
        self.kind = kind
        self.rect = Rect(x, y, *data["size"])
        self.hp = data["hp"]
        self.speed = data["speed"]
        self.points = data["score"]
        self.fires = data["fires"]
        self.phase = random.random() * math.tau

    def update(self, game):
        self.phase += 0.05
        self.rect.move_ip(round(math.sin(self.phase) * 2), self.speed)
        if self.rect.y > HEIGHT:
            self.rect.y = -self.rect.h
        if self.fires and random.randrange(120) == 0:
            Bullet(self.rect.center, self.aim(game.player), 4, enemy_bullets, damage=15)

    def aim(self, target):
        (x1, y1), (x2, y2) = self.rect.center, target.rect.center
        return int(math.degrees(math.atan2(y2 - y1, x2 - x1)) + 0.5)


class Boss(Enemy):
    def __init__(self):
        super().__init__("tank", WIDTH / 2, 40)
        self.kind = "boss"
        self.hp = self.max_hp = 40
        self.points = 500
        self.pattern = self.attack_pattern()
        self.direction = 1

    def attack_pattern(self):
        while True:
            for angle in range(30, 151, 20):
                yield [angle]
                yield from [[]] * 8
            if self.hp < self.max_hp * 0.5:
                yield range(0, 360, 30)
            for _ in range(40):
                yield ()

    def update(self, game):
        self.rect.x += self.direction * 1.5
        if self.rect.x < 0 or self.rect.right > WIDTH:
            self.direction *= -1
        for angle in next(self.pattern):
            Bullet(self.rect.center, angle, 3, enemy_bullets, 10)


class PowerUp(Sprite):
    def __init__(self, center):
        super().__init__(all_sprites, powerups)
        self.type = random.choice(["spread", "rapid", "shield"])
        self.rect = Rect(0, 0, 40, 16)
        self.rect.center = center

    def update(self, game):
        self.rect.y += 3
        if self.rect.y > HEIGHT:
            self.kill()


class Game:
    def __init__(self):
        self.player = Player()
        self.keys = dict.fromkeys(("left", "right", "fire"), False)
        self.score = 0
        self.wave = -1
        self.kills = {}
        self.running = True

    def next_wave(self):
        self.wave += 1
        wave = WAVES[self.wave % len(WAVES)]
        if wave == "boss":
            Boss()
            return
        for row, (kind, count) in enumerate(wave):
            for i in range(count):
                Enemy(kind, (i + 1) * WIDTH // (count + 1), -40 - row * 60)

    def autopilot(self):
        targets = powerups.sprites() or enemies.sprites()
        target = max(targets, key=lambda s: s.rect.y, default=None)
        dx = target.rect.center[0] - self.player.rect.center[0] if target else 0
        self.keys.update(left=dx < -5, right=dx > 5, fire=True)

    def update(self):
        if not enemies:
            self.next_wave()
        all_sprites.update(self)
        for enemy, hits in groupcollide(enemies, bullets, False, True).items():
            enemy.hp -= sum(b.damage for b in hits)
            if enemy.hp <= 0:
                enemy.kill()
                self.score += enemy.points
                self.kills[enemy.kind] = self.kills.get(enemy.kind, 0) + 1
                if random.random() > 0.7:
                    PowerUp(enemy.rect.center)
        for bullet in spritecollide(self.player, enemy_bullets, True):
            self.player.hurt(bullet.damage)
        for enemy in spritecollide(self.player, enemies, True):
            self.player.hurt(enemy.hp * 7.5)
        for item in spritecollide(self.player, powerups, True):
            if item.type == "shield":
                self.player.shield = min(100, self.player.shield + random.randint(10, 30))
            else:
                self.player.effects[item.type] = 5 * FPS
        if self.player.lives <= 0:
            self.running = False

    def hud(self):
        player = self.player
        return "Score: %05d  Wave: %d  Lives: %s  Shield: %s  %s" % (
            self.score,
            self.wave + 1,
            "*" * player.lives,
            player.shield,
            ", ".join(sorted(player.effects)),
        )


def main():
    random.seed(3)
    game = Game()
    frame = 0
    while game.running and frame < 90 * FPS:
        game.autopilot()
        game.update()
        frame += 1
        if frame % (5 * FPS) == 0:
            print(game.hud(), len(all_sprites), game.player.rect.center)
    print("Game over" if not game.running else "Time up", frame, game.kills)


if __name__ == "__main__":
    main()
