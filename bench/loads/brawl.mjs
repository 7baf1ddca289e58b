import { Dice } from "./dice.mjs";

class Fighter {
  constructor(dice, speed = 5) {
    this.speed = speed;
    this.hp = 80 + dice.roll(40);
    this.power = 5 + dice.roll(10);
    this.initiative = 0;
  }

  hurt(damage) {
    this.hp -= damage;
  }

  act(_ally, foe) {
    foe.hurt(this.power);
  }
}

class Knight extends Fighter {
  constructor(dice) {
    super(dice, 2);
  }

  hurt(damage) {
    super.hurt(Math.max(1, damage - 4));
  }
}

class Archer extends Fighter {
  constructor(dice) {
    super(dice, 9);
  }

  act(_ally, foe) {
    foe.hurt(foe.hp > this.hp ? this.power * 2 : this.power);
  }
}

class Healer extends Fighter {
  act(ally) {
    ally.hp = Math.min(120, ally.hp + this.power);
  }
}

class Rogue extends Fighter {
  constructor(dice) {
    super(dice, 12);
    this.dodging = false;
  }

  hurt(damage) {
    this.dodging = !this.dodging;
    if (!this.dodging) super.hurt(damage);
  }
}

const KINDS = [Fighter, Knight, Archer, Healer, Rogue];

export const start = () => ({ dice: new Dice(31), fighters: [], fallen: 0 });

export function step(arena) {
  const { dice, fighters } = arena;
  while (fighters.length < 400) fighters.push(new KINDS[dice.roll(5)](dice));
  for (const fighter of fighters) fighter.initiative = fighter.speed * 10 + dice.roll(200);
  fighters.sort((a, b) => b.initiative - a.initiative);
  fighters.forEach((fighter, i) => {
    if (fighter.hp > 0) fighter.act(fighters[(i + 1) % 400], fighters[(i * 7 + 3) % 400]);
  });
  arena.fighters = fighters.filter((fighter) => fighter.hp > 0);
  arena.fallen += 400 - arena.fighters.length;
}

export const checksum = (arena) =>
  arena.fighters.reduce((sum, fighter) => sum + fighter.hp, arena.fallen * 100000);
