import { Dice } from "./dice.mjs";

const COLUMNS = 7;
const ROWS = 6;
const ORDER = [3, 2, 4, 1, 5, 0, 6];
// Each line has its way back, since negating a 0 would make it a float.
const LINES = [
  { dx: 1, dy: 0, backX: -1, backY: 0 },
  { dx: 0, dy: 1, backX: 0, backY: -1 },
  { dx: 1, dy: 1, backX: -1, backY: -1 },
  { dx: 1, dy: -1, backX: -1, backY: 1 },
];
const WIN = 1000;

class Board {
  constructor() {
    this.dice = new Dice(71);
    this.nodes = 0;
    this.wins = 0;
    this.clear();
  }

  clear() {
    this.cells = new Array(COLUMNS * ROWS).fill(0);
    this.heights = new Array(COLUMNS).fill(0);
    this.side = 1;
  }

  run(fromX, fromY, dx, dy, side) {
    let length = 0;
    let x = fromX + dx;
    let y = fromY + dy;
    while (x >= 0 && x < COLUMNS && y >= 0 && y < ROWS && this.cells[y * COLUMNS + x] === side) {
      length++;
      x += dx;
      y += dy;
    }
    return length;
  }

  worth(x, side) {
    const y = this.heights[x];
    let total = 0;
    for (const { dx, dy, backX, backY } of LINES) {
      const length = this.run(x, y, dx, dy, side) + this.run(x, y, backX, backY, side);
      if (length >= 3) return WIN;
      total += length * length;
    }
    return total;
  }

  drop(x, side) {
    this.cells[this.heights[x]++ * COLUMNS + x] = side;
  }

  lift(x) {
    this.cells[--this.heights[x] * COLUMNS + x] = 0;
  }

  value(x, side, depth, alpha, beta) {
    this.nodes++;
    const gain = this.worth(x, side);
    if (gain === WIN || depth === 0) return gain;
    this.drop(x, side);
    let low = gain - beta;
    const high = gain - alpha;
    for (const reply of ORDER) {
      if (this.heights[reply] < ROWS) {
        low = Math.max(low, this.value(reply, -side, depth - 1, low, high));
        if (low >= high) break;
      }
    }
    this.lift(x);
    return gain - low;
  }
}

export const start = () => new Board();

export function step(board) {
  let best = -1;
  let bestValue = -9 * WIN;
  for (const x of ORDER) {
    if (board.heights[x] < ROWS) {
      const value = board.value(x, board.side, 4, -2 * WIN, 2 * WIN) + board.dice.roll(4);
      if (value > bestValue) {
        best = x;
        bestValue = value;
      }
    }
  }
  if (best < 0 || board.worth(best, board.side) === WIN) {
    board.wins++;
    board.clear();
  } else {
    board.drop(best, board.side);
    board.side = -board.side;
  }
}

export const checksum = (board) => board.nodes * 1000 + board.wins;
