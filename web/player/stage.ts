/** The frame loop: it feeds input to a session, and shows the session's state through a view. */

import { Mixer } from "./audio/mixer.ts";
import { element } from "./dom.ts";
import { RenderScale } from "./draw/quality.ts";
import type { Outlet } from "./draw/renderer.ts";
import type { GameFiles } from "./files.ts";
import type { Hud } from "./hud/index.ts";
import { Controls, type InputTarget } from "./input/controls.ts";
import { Gamepads } from "./input/gamepad.ts";
import { Keyboard } from "./input/keyboard.ts";
import { listenToMotion } from "./input/motion.ts";
import { listenToPointer } from "./input/pointer.ts";
import { touchControls } from "./input/touch.ts";
import { type Argument, Instance } from "./instance.ts";
import { Rules } from "./rules.ts";
import { Flag, Screen } from "./screen.ts";
import type { Session, SessionHost } from "./session.ts";

const LONGEST_STEP_SECONDS = 0.1;
/** Finer than this costs much and shows nothing. */
const MAX_PIXEL_RATIO = 3;
/** A browser's clock is too coarse to time one frame, so timings are running means. */
const TIMING_WEIGHT = 0.05;

/** What the stage cannot decide for itself. */
export interface Director {
  /** A view asked for something: see `request` in `engine/view/views.py`. */
  request(name: string, argument: string): void;
  notify(message: string): void;
  fail(error: unknown): void;
  togglePause(): void;
  /** A gamepad's main button. */
  accept(): void;
  afterFrame(): void;
}

export class Stage implements SessionHost, InputTarget {
  readonly element = element("div", "tt-stage");
  readonly mixer: Mixer;
  readonly hud: Hud | undefined;
  readonly controls: Controls;
  session: Session | undefined;
  rules: Rules | undefined;
  flags = 0;
  frozen = false;
  halted = false;
  /** Of several stages on a page, one has the keyboard and the gamepads. */
  hasKeyboard = true;
  /** Script time in milliseconds: of a frame, and of a tick. */
  readonly timing = { frame: 0, tick: 0 };
  private screen: Screen | undefined;
  private readonly surface = this.element.appendChild(element("div", "tt-surface"));
  private readonly gamepads: Gamepads;
  private readonly keyboard: Keyboard;
  private readonly releasePointer: () => void;
  private isCaughtUp = false;
  private readonly scale = new RenderScale();
  private readonly told = new Map<string, string>();
  private readonly requests: [string, string][] = [];
  private readonly outlet: Outlet;
  private covered = false;
  private stale = true;
  private needsDrawing = false;
  private shownTick = 0;
  private shownConfirmed = 0;
  private lastFrame = 0;
  private deviceRatio = 0;

  constructor(
    readonly files: GameFiles,
    private readonly director: Director,
    private readonly signal: AbortSignal,
  ) {
    const { manifest, assets } = files;
    this.mixer = new Mixer(assets, (error) => this.fail(error), signal);
    this.outlet = {
      sound: (name, volume, pitch, pan) => this.mixer.sound(name, volume, pitch, pan),
      music: (name, volume, fade) => this.mixer.music(name, volume, fade),
      // These may end the view, so they wait until its draw list has been read.
      request: (name, argument) => this.requests.push([name, argument]),
      notify: (message) => director.notify(message),
    };
    this.controls = new Controls(manifest, this);
    this.element.append(touchControls(this.controls));
    this.hud = files.mountHud?.(this.element, {
      deliver: (path, name, value) => this.tell("view_hud_event", path, name, value),
      asset: (name) => assets.blob(name),
    });
    this.gamepads = new Gamepads(this.controls, () => director.accept(), signal);
    this.keyboard = new Keyboard(this.controls, signal);
    this.releasePointer = listenToPointer(this.surface, this, signal);
    if (manifest.motion || manifest.view.motion) {
      listenToMotion(() => this.screen?.instance, manifest.motion, this.outlet.notify, signal);
    }
    this.watchDevice();
    requestAnimationFrame(this.frame);
  }

  get input(): Instance {
    return this.screen!.instance;
  }

  get isShowing(): boolean {
    return !!this.screen?.isOpen && !this.halted;
  }

  get listening(): boolean {
    return !this.covered && this.isShowing;
  }

  begin(seed: number): Rules {
    this.openScreen(seed);
    this.rules = new Rules(new Instance(this.files.module, seed, console.log));
    this.rules.instance.call("watch_events");
    return this.rules;
  }

  openMenu(): void {
    this.openScreen(Date.now()).openMenu();
  }

  /** Ends the session and the view. */
  clear(): void {
    this.session?.close();
    this.session = this.rules = undefined;
    this.closeScreen();
    this.setFlag(Flag.inRoom | Flag.replay, false);
    this.freeze(false);
    this.halted = false;
  }

  /** After an error nothing more runs, and the last frame stays on the screen. */
  halt(): void {
    this.freeze(true);
    this.halted = true;
  }

  corrected(): void {
    this.stale = true;
    this.input.call("view_corrected");
  }

  jumped(): void {
    this.stale = this.needsDrawing = true;
    this.input.call("view_jumped");
  }

  /** Draws the next frame although time is stopped. */
  redraw(): void {
    this.needsDrawing = true;
  }

  fail(error: unknown): void {
    this.director.fail(error);
  }

  togglePause(): void {
    this.director.togglePause();
  }

  tell(name: string, a?: Argument, b?: Argument, c?: Argument): number {
    return this.isShowing ? this.screen!.tell(name, a, b, c) : 0;
  }

  /** Gives a value to this view and to later ones. */
  inform(name: string, text: string): void {
    this.told.set(name, text);
    this.screen?.tell("view_tell", name, text);
  }

  /** While something covers the game, it gets no input. */
  cover(covered: boolean): void {
    if (covered) this.releaseInput();
    this.covered = this.element.inert = covered;
  }

  /** Stops time: no ticks, no animation and no sound. */
  freeze(frozen: boolean): void {
    this.frozen = frozen;
    this.session?.setHidden(frozen);
    this.mixer.hold(frozen || document.hidden);
  }

  setFlag(flag: number, on: boolean): void {
    this.flags = on ? this.flags | flag : this.flags & ~flag;
  }

  private openScreen(seed: number): Screen {
    this.closeScreen();
    const { files, hud, outlet, flags } = this;
    const screen = new Screen(files, seed, hud, outlet, flags, (error) => this.fail(error));
    this.screen = screen;
    this.stale = true;
    this.surface.append(screen.renderer.element);
    for (const [name, text] of this.told) screen.tell("view_tell", name, text);
    this.resize();
    return screen;
  }

  private closeScreen(): void {
    this.releaseInput();
    this.screen?.renderer.dispose();
    this.screen = undefined;
    this.requests.length = 0;
    this.hud?.reset();
    this.mixer.music("", 0, 0.5);
  }

  private releaseInput(): void {
    this.isCaughtUp = false;
    this.keyboard.release();
    this.releasePointer();
    this.controls.releaseAll();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    this.deviceRatio = devicePixelRatio;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO) * this.scale.value;
    this.screen?.resize(clientWidth || 1, clientHeight || 1, ratio);
    this.needsDrawing = true;
  }

  private watchDevice(): void {
    const { signal } = this;
    const observer = new ResizeObserver(() => this.resize());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    this.setFlag(Flag.reducedMotion, matchMedia("(prefers-reduced-motion: reduce)").matches);
    const isCoarse = matchMedia("(pointer: coarse)").matches;
    this.setFlag(Flag.touch, isCoarse);
    const noteKind = (event: PointerEvent) =>
      this.setFlag(Flag.touch, isCoarse || event.pointerType === "touch");
    addEventListener("pointerdown", noteKind, { capture: true, signal });
    addEventListener("blur", () => this.releaseInput(), { signal });
    const onVisibility = () => {
      if (document.hidden) this.releaseInput();
      this.session?.setHidden(this.frozen || document.hidden);
      this.mixer.hold(this.frozen || document.hidden);
    };
    document.addEventListener("visibilitychange", onVisibility, { signal });
  }

  private readonly frame = (now: number): void => {
    if (this.signal.aborted) return;
    requestAnimationFrame(this.frame);
    const started = performance.now();
    const passed = now - this.lastFrame;
    this.lastFrame = now;
    try {
      if (this.hasKeyboard) this.gamepads.poll();
      if (this.halted) return;
      if (this.screen && (this.scale.count(passed) || devicePixelRatio !== this.deviceRatio)) {
        this.resize();
      }
      if (this.listening && !this.isCaughtUp) {
        this.isCaughtUp = true;
        this.keyboard.catchUp();
      }
      if (!this.frozen) this.advance(now);
      if (!this.frozen || this.needsDrawing) this.show(this.frozen ? 0 : passed / 1000);
      while (this.requests.length) this.director.request(...this.requests.shift()!);
      this.director.afterFrame();
    } catch (error) {
      this.fail(error);
    }
    this.timing.frame += (performance.now() - started - this.timing.frame) * TIMING_WEIGHT;
  };

  private advance(now: number): void {
    const { session } = this;
    if (!session) return;
    const before = session.tick;
    const started = performance.now();
    session.update(now);
    if (session.tick > before) {
      const each = (performance.now() - started) / (session.tick - before);
      this.timing.tick += (each - this.timing.tick) * TIMING_WEIGHT;
    }
  }

  private show(seconds: number): void {
    const { session, screen, rules } = this;
    this.needsDrawing = false;
    if (screen && rules && session?.ready) {
      const { tick, confirmedTick } = session;
      if (this.stale || tick !== this.shownTick || confirmedTick !== this.shownConfirmed) {
        this.stale = false;
        this.shownTick = tick;
        this.shownConfirmed = confirmedTick;
        screen.refresh(rules, session);
      }
    }
    const isSeated = !!session && session.seat >= 0 && !(this.flags & Flag.replay);
    this.element.classList.toggle("touch", isSeated && (this.flags & Flag.touch) !== 0);
    if (screen?.isOpen) {
      screen.draw(Math.min(seconds, LONGEST_STEP_SECONDS), session?.alpha ?? 1, this.flags);
    }
  }
}
