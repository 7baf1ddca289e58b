// A Map cannot be keyed by a pair, so a place is one number: the quickest of the usual ways.
import { Dice } from "./dice.mjs";

const SIZE = 64;
const STEPS = [
  { dx: 1, dy: 0 },
  { dx: -1, dy: 0 },
  { dx: 0, dy: 1 },
  { dx: 0, dy: -1 },
];
const xOf = (place) => Math.floor(place / SIZE);
const yOf = (place) => place % SIZE;
const before = (a, b) => (a.rank !== b.rank ? a.rank < b.rank : a.place < b.place);

function push(heap, item) {
  let at = heap.length;
  while (at > 0 && before(item, heap[(at - 1) >> 1])) {
    heap[at] = heap[(at - 1) >> 1];
    at = (at - 1) >> 1;
  }
  heap[at] = item;
}

function pop(heap) {
  const least = heap[0];
  const item = heap.pop();
  if (heap.length === 0) return least;
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && before(heap[child + 1], heap[child])) child++;
    if (!before(heap[child], item)) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = item;
  return least;
}

class Land {
  constructor() {
    this.dice = new Dice(23);
    this.ground = Array.from({ length: SIZE }, () =>
      Array.from({ length: SIZE }, () => this.dice.roll(5)),
    );
    this.total = 0;
  }

  openPlace() {
    for (;;) {
      const x = this.dice.roll(SIZE);
      const y = this.dice.roll(SIZE);
      if (this.ground[y][x]) return x * SIZE + y;
    }
  }

  route(origin, goal) {
    const frontier = [{ rank: 0, place: origin }];
    const cost = new Map([[origin, 0]]);
    const cameFrom = new Map();
    while (frontier.length) {
      let { place } = pop(frontier);
      if (place === goal) {
        const path = [place];
        while (cameFrom.has(place)) {
          place = cameFrom.get(place);
          path.push(place);
        }
        return path.reverse();
      }
      for (const { dx, dy } of STEPS) {
        const x = xOf(place) + dx;
        const y = yOf(place) + dy;
        if (x >= 0 && x < SIZE && y >= 0 && y < SIZE && this.ground[y][x]) {
          const next = x * SIZE + y;
          const spent = cost.get(place) + this.ground[y][x];
          if (!cost.has(next) || spent < cost.get(next)) {
            cost.set(next, spent);
            cameFrom.set(next, place);
            const rank = spent + Math.abs(x - xOf(goal)) + Math.abs(y - yOf(goal));
            push(frontier, { rank, place: next });
          }
        }
      }
    }
    return [];
  }
}

export const start = () => new Land();

export function step(land) {
  for (const place of land.route(land.openPlace(), land.openPlace()))
    land.total += xOf(place) + 3 * yOf(place);
}

export const checksum = (land) => land.total;
