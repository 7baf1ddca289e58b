/** `window.truetick`: what a test, or an author's own script, can read of the running game. */

import type { Stage } from "./stage.ts";

export function publish(stage: Stage): void {
  const truetick = {
    get tick() {
      return stage.session?.tick ?? 0;
    },
    get confirmedTick() {
      return stage.session?.confirmedTick ?? 0;
    },
    get desyncs() {
      return stage.session?.desyncs ?? 0;
    },
    hashAt: (tick: number) => stage.session?.hashAt(tick),
    /** The latest state's tick, scores and hash. In a room it may still be a guess. */
    status() {
      const { rules, session } = stage;
      return rules && session?.ready ? { ...rules.status(), hash: rules.hash() } : undefined;
    },
    /** The HUD's store. */
    store: stage.hud?.store,
    timing: stage.timing,
  };
  Object.assign(window, { truetick });
}
