// Times a load's JavaScript twin, or our wasm of it. Prints microseconds a tick, and the checksum.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [file, ticks, rounds] = process.argv.slice(2);

async function twin() {
  const { start, step, checksum } = await import(pathToFileURL(file));
  const state = start();
  const run = (count) => {
    for (let tick = 0; tick < count; tick++) step(state);
  };
  return { run, check: () => checksum(state) };
}

async function compiled() {
  const { instance } = await WebAssembly.instantiate(readFileSync(file), { env: { write() {} } });
  instance.exports.start(0);
  return instance.exports;
}

const load = await (file.endsWith(".wasm") ? compiled() : twin());
const times = [];
for (let round = 0; round < Number(rounds); round++) {
  // Only this thread's time counts, so V8's compiler and collector threads work for free.
  const before = process.threadCpuUsage();
  load.run(Number(ticks));
  const { user, system } = process.threadCpuUsage(before);
  times.push((user + system) / Number(ticks));
}
console.log(JSON.stringify([Math.min(...times.slice(1)), load.check()]));
