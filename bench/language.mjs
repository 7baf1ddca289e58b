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

// Only this thread's time counts, so V8's compiler and collector threads work for free.
function threadMicros() {
  process.cpuUsage(); // Linux brings the thread's count up to date for this, or at its own tick.
  const { user, system } = process.threadCpuUsage();
  return user + system;
}

const load = await (file.endsWith(".wasm") ? compiled() : twin());
const times = [];
for (let round = 0; round < Number(rounds); round++) {
  const before = threadMicros();
  load.run(Number(ticks));
  times.push((threadMicros() - before) / Number(ticks));
}
console.log(JSON.stringify([Math.min(...times.slice(1)), load.check()]));
