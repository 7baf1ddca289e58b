import { Dice } from "./dice.mjs";

const SIZE = 800;

class Bird {
  constructor(x, y, vx, vy) {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
  }

  steer(birds) {
    let near = 0;
    let cx = 0;
    let cy = 0;
    let ax = 0;
    let ay = 0;
    let px = 0;
    let py = 0;
    for (const other of birds) {
      const dx = other.x - this.x;
      const dy = other.y - this.y;
      const d = dx * dx + dy * dy;
      if (d < 2500 && other !== this) {
        near++;
        cx += dx;
        cy += dy;
        ax += other.vx;
        ay += other.vy;
        if (d < 400) {
          px -= dx;
          py -= dy;
        }
      }
    }
    if (near) {
      this.vx += (cx / near) * 0.004 + (ax / near - this.vx) * 0.03 + px * 0.02;
      this.vy += (cy / near) * 0.004 + (ay / near - this.vy) * 0.03 + py * 0.02;
    }
  }

  move() {
    const speed = Math.sqrt(this.vx * this.vx + this.vy * this.vy);
    if (speed > 4) {
      this.vx *= 4 / speed;
      this.vy *= 4 / speed;
    }
    this.x = (this.x + this.vx + SIZE) % SIZE;
    this.y = (this.y + this.vy + SIZE) % SIZE;
  }
}

export function start() {
  const dice = new Dice(7);
  return Array.from(
    { length: 200 },
    () => new Bird(dice.roll(8000) / 10, dice.roll(8000) / 10, dice.roll(60) / 10 - 3, 1.5),
  );
}

export function step(birds) {
  for (const bird of birds) bird.steer(birds);
  for (const bird of birds) bird.move();
}

export const checksum = (birds) =>
  birds.reduce((sum, bird) => sum + Math.trunc(bird.x * 1000) + Math.trunc(bird.y), 0);
