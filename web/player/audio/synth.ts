/** Turns the recipes of `truetick/engine/view/audio.py` into samples. */

import { RATE, renderTone } from "./waves.ts";

export type Stereo = [Float32Array<ArrayBuffer>, Float32Array<ArrayBuffer>];

const MAX_SECONDS = 300;
const ECHO_TAIL = 1.2;
const SEMITONES: Record<string, number> = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
/** Each drum is a few tones: wave, pitch from and to, seconds, volume. */
// biome-ignore format: a table
const DRUMS: Record<string, [string, number, number, number, number][]> = {
  k: [["sine", 150, 38, 0.22, 1.6]],
  s: [["noise", 7000, 3000, 0.17, 0.8], ["triangle", 210, 150, 0.09, 0.7]],
  h: [["noise", 15000, 15000, 0.04, 0.3]],
  o: [["noise", 15000, 12000, 0.22, 0.28]],
  t: [["sine", 190, 95, 0.26, 1.1]],
  c: [["noise", 2600, 1900, 0.12, 0.9]],
};

export function isRecipe(name: string): boolean {
  return name.startsWith("sound|") || name.startsWith("tune|");
}

/** Yields between pieces of work, so that a long tune need not hold up a frame. */
export function* synthesise(recipe: string, loop: boolean): Generator<void, Stereo> {
  const [kind, ...parts] = recipe.split("|").map((part) => part.split(","));
  const mix = kind[0] === "sound" ? renderSound(parts) : yield* renderTune(parts, loop);
  let peak = 1;
  for (const channel of mix) {
    for (let i = 0; i < channel.length; i++) peak = Math.max(peak, Math.abs(channel[i]));
    yield;
  }
  if (peak > 1)
    for (const channel of mix) for (let i = 0; i < channel.length; i++) channel[i] /= peak;
  return mix;
}

function numbersOf(part: string[]): number[] {
  return part.slice(1).map((thousandths) => Number(thousandths) / 1000);
}

function silence(seconds: number): Stereo {
  if (!(seconds <= MAX_SECONDS)) throw new Error(`A sound or tune lasts at most ${MAX_SECONDS} s.`);
  const length = Math.max(1, Math.round(seconds * RATE));
  return [new Float32Array(length), new Float32Array(length)];
}

/** What runs past the end wraps round, so that a loop has no seam. */
function add(
  mix: Stereo,
  samples: Float32Array,
  seconds: number,
  volume: number,
  pan: number,
): void {
  const [left, right] = mix;
  const leftGain = volume * Math.min(1, 1 - pan);
  const rightGain = volume * Math.min(1, 1 + pan);
  let at = Math.round(seconds * RATE) % left.length;
  for (let index = 0; index < samples.length; index++) {
    left[at] += samples[index] * leftGain;
    right[at] += samples[index] * rightGain;
    if (++at === left.length) at = 0;
  }
}

/** Adds a sound, and then its echoes from side to side, `gap` seconds apart. */
function addWithEcho(
  mix: Stereo,
  samples: Float32Array,
  seconds: number,
  [volume, pan, echo, gap]: number[],
): void {
  add(mix, samples, seconds, volume, pan);
  for (let repeat = 1; echo > 0 && repeat <= 4; repeat++) {
    const side = repeat % 2 ? -0.6 : 0.6;
    add(mix, samples, seconds + gap * repeat, volume * echo * 0.5 ** (repeat - 1), side);
  }
}

function struck(seconds: number, attack: number, hold: number): (time: number) => number {
  const fall = Math.max(0.005, seconds - attack - hold);
  return (time) =>
    Math.min(1, time / Math.max(attack, 0.001), Math.max(0, (seconds - time) / fall) ** 2);
}

function renderSound(parts: string[][]): Stereo {
  const ends = parts
    .map(numbersOf)
    .map((part) => part[2] + part[6] + (part[9] ? ECHO_TAIL / 2 : 0));
  const mix = silence(Math.max(...ends) + 0.01);
  for (const part of parts) {
    const [from, to, seconds, volume, attack, hold, delay, vibrato, cutoff, echo] = numbersOf(part);
    const envelope = struck(seconds, attack, hold);
    const samples = renderTone({ wave: part[0], from, to, seconds, vibrato, cutoff, envelope });
    addWithEcho(mix, samples, delay, [volume, 0, echo, 0.11]);
  }
  return mix;
}

function pitchOf(note: string): number {
  const parts = /^([A-G])([#b]?)(\d)$/.exec(note);
  if (!parts) throw new Error(`"${note}" is not a note. Write one like C4, F#3 or Bb2.`);
  const shift = parts[2] === "#" ? 1 : parts[2] === "b" ? -1 : 0;
  return 440 * 2 ** ((SEMITONES[parts[1]] + shift - 9) / 12 + Number(parts[3]) - 4);
}

function renderDrum(letter: string, cutoff: number): Float32Array {
  const tones = DRUMS[letter];
  if (!tones) throw new Error(`"${letter}" is not a drum. Use k, s, h, o, t or c.`);
  const mix = silence(tones[0][3]);
  for (const [wave, from, to, seconds, volume] of tones) {
    const envelope = struck(seconds, 0.001, 0);
    add(mix, renderTone({ wave, from, to, seconds, vibrato: 0, cutoff, envelope }), 0, volume, 0);
  }
  return mix[0];
}

function renderNote(voice: string[], note: string, held: number): Float32Array {
  const [, attack, decay, sustain, release, vibrato, cutoff] = numbersOf(voice);
  if (voice[0] === "drums") return renderDrum(note, cutoff);
  const pitch = pitchOf(note);
  const fall = Math.max(0.01, release);
  const envelope = (time: number) =>
    Math.min(1, time / Math.max(attack, 0.001)) *
    (sustain +
      (1 - sustain) * Math.exp((-3 * Math.max(0, time - attack)) / Math.max(decay, 0.01))) *
    Math.min(1, (held + fall - time) / fall) ** 2;
  const seconds = held + fall;
  return renderTone({ wave: voice[0], from: pitch, to: pitch, seconds, vibrato, cutoff, envelope });
}

function* renderTune([header, ...voices]: string[][], loop: boolean): Generator<void, Stereo> {
  const [bpm, stepsInBeat, swing] = numbersOf(header);
  const stepSeconds = 60 / bpm / stepsInBeat;
  const scores = voices.map((voice) => voice.slice(11).join(" ").trim().split(/\s+/));
  const strides = voices.map((voice) => Math.max(1, numbersOf(voice)[9]));
  const steps = Math.max(1, ...scores.map((words, index) => words.length * strides[index]));
  const tail = Math.max(0, ...voices.map((voice) => numbersOf(voice)[4])) + ECHO_TAIL + 0.3;
  const mix = silence(steps * stepSeconds + (loop ? 0 : tail));
  const gap = Math.min(ECHO_TAIL / 4, (60 / bpm) * 0.75);
  for (const [index, voice] of voices.entries()) {
    const [volume, , , , , , , echo, pan] = numbersOf(voice);
    const words = scores[index];
    const rendered = new Map<string, Float32Array>();
    for (let at = 0; at * strides[index] < steps; at++) {
      const word = words[at % words.length];
      if (word === "-" || word === "." || !word) continue;
      let length = 1;
      while (length < words.length && words[(at + length) % words.length] === "-") length++;
      const step = at * strides[index];
      const start = (step + (step % 2) * swing) * stepSeconds;
      const chord = word.split("+");
      const share = voice[0] === "drums" ? 1 : chord.length ** -0.5;
      for (const note of chord) {
        const key = `${note} ${length}`;
        const samples =
          rendered.get(key) ??
          renderNote(voice, note, length * strides[index] * stepSeconds * 0.95);
        rendered.set(key, samples);
        addWithEcho(mix, samples, start, [volume * share, pan, echo, gap]);
        yield;
      }
    }
  }
  return mix;
}
