import { Dice } from "./dice.mjs";

const WIDTH = 96;
const HEIGHT = 64;
const BARE = 0;
const TREE = 1;
const FIRE = 2;

class Forest {
  constructor() {
    this.dice = new Dice(43);
    this.tiles = Array.from({ length: HEIGHT }, () =>
      new Array(WIDTH).fill(BARE).map(() => this.dice.roll(2)),
    );
    this.burnt = 0;
  }

  around(x, y, kind) {
    let count = 0;
    for (let dy = -1; dy <= 1; dy++)
      for (let dx = -1; dx <= 1; dx++)
        if ((dx || dy) && x + dx >= 0 && x + dx < WIDTH && y + dy >= 0 && y + dy < HEIGHT)
          if (this.tiles[y + dy][x + dx] === kind) count++;
    return count;
  }
}

export const start = () => new Forest();

export function step(forest) {
  const tiles = Array.from({ length: HEIGHT }, () => new Array(WIDTH).fill(BARE));
  for (let y = 0; y < HEIGHT; y++)
    for (let x = 0; x < WIDTH; x++) {
      const tile = forest.tiles[y][x];
      if (tile === TREE) tiles[y][x] = forest.around(x, y, FIRE) ? FIRE : TREE;
      else if (tile === FIRE) forest.burnt++;
      else if (forest.around(x, y, TREE) === 3) tiles[y][x] = TREE;
    }
  for (let i = 0; i < 60; i++) {
    const y = forest.dice.roll(HEIGHT);
    tiles[y][forest.dice.roll(WIDTH)] = i ? TREE : FIRE;
  }
  forest.tiles = tiles;
}

export const checksum = (forest) =>
  forest.burnt * 10000 + forest.tiles.flat().filter((tile) => tile === TREE).length;
