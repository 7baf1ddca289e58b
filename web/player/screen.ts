/** One view's instance, with its layers and HUD. `engine/view/boundary.py` is the other side. */

import { type Outlet, Renderer } from "./draw/renderer.ts";
import type { GameFiles } from "./files.ts";
import type { Hud } from "./hud/index.ts";
import { type Argument, Instance } from "./instance.ts";
import type { Rules } from "./rules.ts";
import type { Session } from "./session.ts";

/** The bits of `engine/view/clock.py`. */
export const Flag = { touch: 1, reducedMotion: 2, online: 4, inRoom: 8, replay: 16 };

export class Screen {
  readonly instance: Instance;
  readonly renderer: Renderer;
  /** False until there is a menu or a game to show. */
  isOpen = false;

  /** `seed` is the match's, so that module bodies leave the same values as they do in the rules. */
  constructor(
    files: GameFiles,
    seed: number,
    private readonly hud: Hud | undefined,
    outlet: Outlet,
    flags: number,
    private readonly onError: (error: unknown) => void,
  ) {
    this.instance = new Instance(files.module, seed);
    this.instance.onPrint = (text) => console.log(text.trimEnd());
    this.instance.call("view_prepare", ...files.manifest.size, flags);
    this.renderer = new Renderer(files.assets, outlet, files.createLayer);
  }

  resize(width: number, height: number, pixelRatio: number): void {
    this.instance.call("view_resize", width, height, pixelRatio);
    this.renderer.resize(width, height, pixelRatio);
  }

  openMenu(): void {
    this.instance.call("view_open_menu");
    this.isOpen = true;
  }

  /** Copies the state and its new events to the view. */
  refresh(rules: Rules, { tick, confirmedTick, seat }: Session): void {
    const state = rules.instance.bytes("view_state");
    this.instance.call("view_refresh", state, tick, confirmedTick, seat);
    rules.instance.call("forget_events", confirmedTick);
    this.isOpen = true;
  }

  draw(seconds: number, between: number, flags: number): void {
    const { instance } = this;
    instance.call("view_frame", seconds, between, flags);
    this.renderer.draw(instance.floats, instance.resultStart, instance.resultEnd);
    const message = instance.bytes("view_hud");
    // Rendering can send the view an event, which would overwrite borrowed bytes.
    if (message.length) this.hud?.update(message.slice());
  }

  /** Passes on an input or some news. An exception in the view's handler stops the game. */
  tell(name: string, a?: Argument, b?: Argument, c?: Argument): number {
    try {
      return this.instance.call(name, a, b, c);
    } catch (error) {
      this.onError(error);
      return 0;
    }
  }
}
