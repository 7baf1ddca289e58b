// A Map cannot be keyed by a pair, so a cell is one number: the quickest of the usual ways.
import { Dice } from "./dice.mjs";

const SIZE = 640;
const CELL = 16;
const cellKey = (x, y) => x * 1024 + y;

function collide(a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const reach = a.radius + b.radius;
  const squared = dx * dx + dy * dy;
  if (squared >= reach * reach || squared === 0) return false;
  const distance = Math.sqrt(squared);
  const nx = dx / distance;
  const ny = dy / distance;
  const closing = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny;
  if (closing > 0) {
    a.vx -= closing * nx;
    a.vy -= closing * ny;
    b.vx += closing * nx;
    b.vy += closing * ny;
  }
  return true;
}

export function start() {
  const dice = new Dice(61);
  const marbles = Array.from({ length: 800 }, (_, number) => ({
    number,
    x: dice.roll(SIZE),
    y: dice.roll(SIZE),
    vx: dice.roll(40) / 10 - 2,
    vy: dice.roll(40) / 10 - 2,
    radius: 4 + dice.roll(4),
  }));
  return { marbles, hits: 0 };
}

export function step(tray) {
  const grid = new Map();
  for (const m of tray.marbles) {
    if (m.x + m.vx < 0 || m.x + m.vx >= SIZE) m.vx = -m.vx;
    if (m.y + m.vy < 0 || m.y + m.vy >= SIZE) m.vy = -m.vy;
    m.x += m.vx;
    m.y += m.vy;
    const key = cellKey(Math.floor(m.x / CELL), Math.floor(m.y / CELL));
    const cell = grid.get(key);
    if (cell) cell.push(m);
    else grid.set(key, [m]);
  }
  for (const m of tray.marbles) {
    const column = Math.floor(m.x / CELL);
    const row = Math.floor(m.y / CELL);
    for (let x = column - 1; x <= column + 1; x++)
      for (let y = row - 1; y <= row + 1; y++) {
        const cell = grid.get(cellKey(x, y));
        if (!cell) continue;
        for (const other of cell) if (other.number > m.number && collide(m, other)) tray.hits++;
      }
  }
}

export const checksum = (tray) =>
  tray.marbles.reduce((sum, m) => sum + Math.trunc(m.x) + Math.trunc(m.y), tray.hits * 1000);
