/** The panel beside the game: time, players, network and measurements. */

import { useEffect, useReducer } from "preact/hooks";
import type { Player } from "../player/player.ts";
import type { Stage } from "../player/stage.ts";
import { Inspector } from "./inspector.tsx";
import type { DevSession } from "./session.ts";
import type { Workbench } from "./workbench.ts";

const REFRESH_MS = 200;
const MOST_PANES = 4;

export function Tools({ bench }: { bench: Workbench }) {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const stage = bench.active?.stage;
  const seats = Math.min(stage?.files.manifest.seats[1] ?? 1, MOST_PANES);
  const { session, lag } = bench;

  const slider = (label: string, part: keyof typeof lag, most: number) => (
    <label>
      {label}
      <input
        type="range"
        max={most}
        step={10}
        value={lag[part]}
        onInput={(event) => {
          lag[part] = event.currentTarget.valueAsNumber;
          refresh();
        }}
      />
      <output>{lag[part]} ms</output>
    </label>
  );

  return (
    <>
      {session && <Time player={bench.active!} session={session} refresh={refresh} />}
      {seats > 1 && (
        <section>
          <h2>Seats</h2>
          <div class="buttons">
            {Array.from({ length: seats }, (_, index) => index + 1).map((count) => (
              <button
                key={count}
                type="button"
                aria-pressed={count === bench.count}
                onClick={() => bench.load(undefined, count)}
              >
                {count === 1 ? "Solo" : count}
              </button>
            ))}
          </div>
          {bench.count > 1 && [slider("Lag", "delay", 500), slider("Jitter", "jitter", 200)]}
        </section>
      )}
      {stage?.rules && stage.isShowing && <Measurements stage={stage} />}
      <Inspector bench={bench} />
      <section>
        <h2>Replay</h2>
        <input
          type="file"
          aria-label="Open a replay"
          onChange={async ({ currentTarget }) => {
            const file = await currentTarget.files?.[0]?.arrayBuffer();
            if (file) bench.active?.watch(new Uint8Array(file));
          }}
        />
      </section>
    </>
  );
}

function Time(props: { player: Player; session: DevSession; refresh(): void }) {
  const { player, session, refresh } = props;
  const { stage } = player;
  const stopAnd = (action: () => void) => {
    player.carryOn(session);
    stage.freeze(true);
    try {
      action();
    } catch (error) {
      stage.fail(error);
    }
    stage.redraw();
    refresh();
  };
  const forward = () =>
    session.tick < session.frames.length ? session.seek(session.tick + 1) : session.step();
  const toggle = () => {
    stage.freeze(!stage.frozen);
    refresh();
  };
  return (
    <section>
      <h2>Time</h2>
      <div class="buttons">
        <button type="button" onClick={toggle}>
          {stage.frozen ? "Run" : "Stop"}
        </button>
        <button
          type="button"
          onClick={() => stopAnd(() => session.seek(Math.max(0, session.tick - 1)))}
        >
          Back
        </button>
        <button type="button" disabled={session.finished} onClick={() => stopAnd(forward)}>
          Step
        </button>
      </div>
      <label>
        Tick
        <input
          type="range"
          max={session.frames.length}
          value={session.tick}
          onInput={({ currentTarget }) => stopAnd(() => session.seek(currentTarget.valueAsNumber))}
        />
        <output>{session.tick}</output>
      </label>
    </section>
  );
}

function Measurements({ stage: { timing, rules, session } }: { stage: Stage }) {
  const rows = {
    "A tick": `${timing.tick.toFixed(2)} ms`,
    "A frame": `${timing.frame.toFixed(2)} ms`,
    Snapshot: `${(rules!.image().length / 1000).toFixed(1)} KB`,
    Rollback: `${session?.rollback ?? 0} ticks`,
  };
  return (
    <section>
      <h2>Cost</h2>
      <dl>
        {Object.entries(rows).map(([name, value]) => [
          <dt key={name}>{name}</dt>,
          <dd key={`${name}=`}>{value}</dd>,
        ])}
      </dl>
    </section>
  );
}
