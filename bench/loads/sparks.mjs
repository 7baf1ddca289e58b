import { Dice } from "./dice.mjs";

class Vec {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }

  add(other) {
    return new Vec(this.x + other.x, this.y + other.y);
  }

  sub(other) {
    return new Vec(this.x - other.x, this.y - other.y);
  }

  scale(k) {
    return new Vec(this.x * k, this.y * k);
  }

  length() {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }
}

const GRAVITY = new Vec(0, 0.1);

export const start = () => ({
  dice: new Dice(11),
  sparks: [],
  wells: [new Vec(200, 300), new Vec(600, 250)],
  bounces: 0,
});

export function step(w) {
  for (let i = 0; i < 20; i++) {
    const velocity = new Vec(w.dice.roll(800) / 100 - 4, w.dice.roll(600) / -100);
    w.sparks.push({ position: new Vec(400, 450), velocity, life: 60 + w.dice.roll(80) });
  }
  for (const spark of w.sparks) {
    let force = GRAVITY;
    for (const well of w.wells) {
      const offset = well.sub(spark.position);
      force = force.add(offset.scale(0.05 / (offset.length() + 10)));
    }
    spark.velocity = spark.velocity.add(force).scale(0.995);
    spark.position = spark.position.add(spark.velocity);
    if (spark.position.y > 500 && spark.velocity.y > 0) {
      spark.velocity = new Vec(spark.velocity.x, spark.velocity.y * -0.6);
      w.bounces++;
    }
    spark.life--;
  }
  w.sparks = w.sparks.filter((spark) => spark.life > 0);
}

export const checksum = (w) =>
  w.sparks.reduce((sum, spark) => sum + Math.trunc(spark.position.length() * 1000), w.bounces);
