/** Plays sounds and music. Each is decoded or synthesised once. */

import { type Assets, isSound } from "../assets.ts";
import { load, save } from "../storage.ts";
import { isRecipe, synthesise } from "./synth.ts";
import { RATE } from "./waves.ts";

const MAX_VOICES = 24;
const MAX_KEPT = 256;
/** The same sound again within this many seconds adds only loudness. */
const SAME_MOMENT = 0.03;
/** A sound that was not ready this many seconds after it was asked for is dropped. */
const TOO_LATE = 0.3;
const WORK_MS = 4;

interface Clip {
  ready: Promise<AudioBuffer | undefined>;
  lastPlayed: number;
}

export class Mixer {
  volume = load("volume", 0.8);
  muted = load("muted", false);
  private context?: AudioContext;
  private master?: GainNode;
  private readonly clips = new Map<string, Clip>();
  private voices = 0;
  private held = false;
  private wanted = { name: "", volume: 1, fade: 1 };
  private playing?: { name: string; gain: GainNode; source?: AudioBufferSourceNode };

  constructor(
    private readonly assets: Assets,
    private readonly onError: (error: unknown) => void,
    signal: AbortSignal,
  ) {
    // Sound needs a gesture, and iOS can take it away again, so these stay armed.
    for (const type of ["pointerup", "keydown", "click"]) {
      addEventListener(type, () => this.wake(), { capture: true, signal });
    }
    signal.addEventListener("abort", () => this.context?.close());
  }

  setVolume(volume: number, muted: boolean): void {
    this.volume = volume;
    this.muted = muted;
    save("volume", volume);
    save("muted", muted);
    if (this.master) this.master.gain.value = muted ? 0 : volume ** 2;
  }

  /** Silences everything, and later goes on from the same place. */
  hold(held: boolean): void {
    this.held = held;
    if (held) this.context?.suspend();
    else this.context?.resume();
  }

  async sound(name: string, volume: number, pitch: number, pan: number): Promise<void> {
    const { context, master } = this;
    if (!context || !master || this.muted || this.held || this.voices >= MAX_VOICES) return;
    const clip = this.clip(name, false);
    const asked = context.currentTime;
    if (asked - clip.lastPlayed < SAME_MOMENT || !(volume > 0.01 && pitch > 0)) return;
    clip.lastPlayed = asked;
    const buffer = await clip.ready;
    if (!buffer || context.currentTime - asked > TOO_LATE) return;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });
    source
      .connect(new GainNode(context, { gain: volume }))
      .connect(new StereoPannerNode(context, { pan: Math.max(-1, Math.min(1, pan || 0)) }))
      .connect(master);
    this.voices++;
    source.onended = () => this.voices--;
    source.start();
  }

  async music(name: string, volume: number, fade: number): Promise<void> {
    this.wanted = { name, volume, fade };
    const { context, master, playing: old } = this;
    if (!context || !master) return;
    const settle = Math.max(0.005, fade / 4);
    if (old?.name === name) {
      old.gain.gain.setTargetAtTime(volume, context.currentTime, settle);
      return;
    }
    old?.gain.gain.setTargetAtTime(0, context.currentTime, settle);
    old?.source?.stop(context.currentTime + settle * 6);
    this.playing = undefined;
    if (!name) return;
    const gain = new GainNode(context, { gain: 0 });
    this.playing = { name, gain };
    const buffer = await this.clip(name, true).ready;
    if (!buffer || this.playing?.gain !== gain) return;
    const source = new AudioBufferSourceNode(context, { buffer, loop: true });
    this.playing.source = source;
    source.connect(gain).connect(master);
    gain.gain.setTargetAtTime(this.wanted.volume, context.currentTime, settle);
    source.start();
  }

  private wake(): void {
    if (!this.context) {
      const context = new AudioContext();
      this.context = context;
      this.master = new GainNode(context);
      this.master
        .connect(new DynamicsCompressorNode(context, { threshold: -8, knee: 6 }))
        .connect(context.destination);
      this.setVolume(this.volume, this.muted);
      for (const name of this.assets.sounds()) this.clip(name, false);
      this.music(this.wanted.name, this.wanted.volume, this.wanted.fade);
    }
    if (!this.held && this.context.state !== "running") this.context.resume().catch(() => {});
  }

  private clip(name: string, loop: boolean): Clip {
    const made = isRecipe(name);
    const key = made && loop ? `loop ${name}` : name;
    let clip = this.clips.get(key);
    if (!clip) {
      if (this.clips.size >= MAX_KEPT) {
        for (const old of this.clips.keys()) if (isRecipe(old)) this.clips.delete(old);
      }
      const ready = (made ? render(name, loop) : this.decode(name)).catch((error) => {
        this.onError(error);
        return undefined;
      });
      clip = { ready, lastPlayed: -1 };
      this.clips.set(key, clip);
    }
    return clip;
  }

  /** Takes the first of a sound's formats that this browser can decode; with none, it is silent. */
  private async decode(name: string): Promise<AudioBuffer | undefined> {
    const formats = this.assets.all(name).filter(isSound);
    if (!formats.length) throw new Error(`There is no sound called "${name}" in assets/.`);
    for (const blob of formats) {
      const data = await blob.arrayBuffer();
      const buffer = await this.context?.decodeAudioData(data).catch(() => undefined);
      if (buffer) return buffer;
    }
    console.warn(`This browser can play no format of "${name}". Add an MP3 or WAV beside it.`);
  }
}

async function render(recipe: string, loop: boolean): Promise<AudioBuffer> {
  const work = synthesise(recipe, loop);
  let rested = performance.now();
  let step = work.next();
  while (!step.done) {
    if (performance.now() - rested > WORK_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    step = work.next();
  }
  const [left, right] = step.value;
  const buffer = new AudioBuffer({ length: left.length, numberOfChannels: 2, sampleRate: RATE });
  buffer.copyToChannel(left, 0);
  buffer.copyToChannel(right, 1);
  return buffer;
}
