/** Opens a replay file on the stage, under a bar with play, seek and speed. */

import { button, element, setIcon } from "../dom.ts";
import { Instance } from "../instance.ts";
import { Flag } from "../screen.ts";
import type { Stage } from "../stage.ts";
import { ReplaySession } from "./session.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export async function openReplay(stage: Stage, file: Uint8Array<ArrayBuffer>): Promise<void> {
  const { setup, ticks, log } = await unpack(stage, file);
  const rate = stage.files.manifest.tick_rate;
  const time = element("span", "tt-time");
  const slider = Object.assign(element("input"), { type: "range", max: ticks, ariaLabel: "Seek" });
  const speed = element("select", "tt-button");
  speed.ariaLabel = "Speed";
  speed.append(...SPEEDS.map((value) => new Option(`${value}×`, `${value}`, false, value === 1)));
  let isPaused = false;
  const toggle = button("", () => setPaused(!isPaused), "tt-icon");
  const bar = element("div", "tt-replay", toggle, slider, time, speed);

  function setPaused(paused: boolean) {
    isPaused = paused;
    if (!paused && session.tick === ticks) session.seek(0);
    stage.freeze(paused);
    setIcon(toggle, paused ? "resume" : "pause", paused ? "Resume" : "Pause");
  }

  function moved({ tick }: ReplaySession) {
    slider.valueAsNumber = tick;
    slider.ariaValueText = time.textContent = `${clock(tick / rate)} / ${clock(ticks / rate)}`;
    if (tick === ticks) setPaused(true);
  }

  stage.setFlag(Flag.replay, true);
  const session = new ReplaySession(stage, setup, ticks, log, moved, () => bar.remove());
  stage.session = session;
  stage.element.after(bar);
  slider.oninput = () => session.seek(slider.valueAsNumber);
  speed.onchange = () => {
    session.clock.speed = Number(speed.value);
  };
  setPaused(false);
  moved(session);
}

async function unpack({ files }: Stage, file: Uint8Array<ArrayBuffer>) {
  const unzipped = new Blob([file]).stream().pipeThrough(new DecompressionStream("gzip"));
  const body = await new Response(unzipped).arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => Promise.reject(new Error("This replay is damaged.")),
  );
  const reader = new Instance(files.module, 0);
  const setup = reader.text("replay_header", body);
  if (JSON.parse(setup).build !== files.build) {
    throw new Error("Another version of the game made this replay.");
  }
  const ticks = reader.call("replay_ticks", body);
  return { setup, ticks, log: reader.bytes("replay_log", body).slice() };
}

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
}
