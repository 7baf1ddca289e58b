// Times rewinds of `siege` three ways. Prints microseconds a rewind, and the checksum, for each.
import { readFileSync } from "node:fs";
import { checksum, start, step } from "./loads/siege.mjs";

const SETTLE = 3000; // Ticks, by when the crowd is at its full size.
const DEPTH = 8;
const REWINDS = 150;
const ROUNDS = 5;

function copyByHand(world) {
  const copyEnemy = ({ x, y, speed, hp, leg, walked }) => ({ x, y, speed, hp, leg, walked });
  const enemies = world.enemies.map(copyEnemy);
  const targets = new Map(); // Shots share targets, and a target may have left the list.
  const targetFor = (enemy) => {
    if (!targets.has(enemy))
      targets.set(enemy, enemies[world.enemies.indexOf(enemy)] ?? copyEnemy(enemy));
    return targets.get(enemy);
  };
  return {
    seed: world.seed,
    score: world.score,
    enemies,
    towers: world.towers.map(({ x, y, reach, cooldown }) => ({ x, y, reach, cooldown })),
    shots: world.shots.map(({ x, y, target, damage, spent }) => ({
      x,
      y,
      target: targetFor(target),
      damage,
      spent,
    })),
  };
}

function twin(copy) {
  let world = start();
  return {
    tick: () => step(world),
    save: () => copy(world),
    restore(saved) {
      world = copy(saved);
    },
    check: () => checksum(world),
  };
}

function compiled() {
  const module = new WebAssembly.Module(readFileSync(process.argv[2]));
  const { exports } = new WebAssembly.Instance(module, { env: { write() {} } });
  const ring = Array.from({ length: 2 * DEPTH }, () => new Uint8Array(0));
  let saves = 0;
  exports.start(0);
  return {
    tick: () => exports.run(1),
    save() {
      exports.save();
      const [address, length] = new Uint32Array(exports.memory.buffer, 20, 2);
      const slot = saves++ % ring.length;
      if (ring[slot].length < length) ring[slot] = new Uint8Array(2 * length);
      ring[slot].set(new Uint8Array(exports.memory.buffer, address, length));
      return ring[slot].subarray(0, length);
    },
    restore(saved) {
      const address = exports.reserve(saved.length);
      new Uint8Array(exports.memory.buffer).set(saved, address);
      exports.restore(address);
    },
    check: exports.check,
  };
}

function time(game) {
  for (let tick = 0; tick < SETTLE; tick++) game.tick();
  let oldest = game.save();
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const before = process.threadCpuUsage();
    for (let rewind = 0; rewind < REWINDS; rewind++) {
      game.restore(oldest);
      for (let tick = 0; tick < DEPTH; tick++) {
        game.tick();
        const saved = game.save();
        if (tick === 0) oldest = saved;
      }
    }
    const { user, system } = process.threadCpuUsage(before);
    times.push((user + system) / REWINDS);
  }
  return [Math.min(...times), game.check()];
}

console.log(
  JSON.stringify({
    Truetick: time(compiled()),
    "Node 24, copy by hand": time(twin(copyByHand)),
    "Node 24, structuredClone": time(twin(structuredClone)),
  }),
);
