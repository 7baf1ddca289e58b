/** Renders one note or effect. It needs no Web Audio, so it runs anywhere. */

export const RATE = 32000;
const TAU = Math.PI * 2;

export interface Tone {
  wave: string;
  from: number;
  to: number;
  seconds: number;
  vibrato: number;
  cutoff: number;
  /** The loudness at a time. */
  envelope(time: number): number;
}

/** Rounds off a wave's jump, whose overtones would otherwise fold back as a harsh buzz. */
function soften(phase: number, step: number): number {
  if (phase < step) return -((1 - phase / step) ** 2);
  return phase > 1 - step ? (1 + (phase - 1) / step) ** 2 : 0;
}

function saw(turns: number, step: number): number {
  const phase = turns % 1;
  return 2 * phase - 1 - soften(phase, step);
}

function sine(turns: number): number {
  return Math.sin(turns * TAU);
}

/** Each gets the turns made so far, the turns of one sample, and the time. */
const WAVES: Record<string, (turns: number, step: number, time: number) => number> = {
  sine,
  triangle: (turns) => Math.abs(((turns + 0.75) % 1) * 4 - 2) - 1,
  saw: (turns, step) => 0.7 * saw(turns, step),
  square: (turns, step) => 0.55 * (saw(turns, step) - saw(turns + 0.5, step)),
  pulse: (turns, step) => 0.55 * (saw(turns, step) - saw(turns + 0.2, step)),
  noise: () => Math.random() * 2 - 1,
  // A string loses its overtones first; a bell's are out of tune with it.
  pluck: (turns, _, time) => sine(turns + (0.06 + 0.32 * Math.exp(-time * 11)) * sine(turns)),
  bell: (turns, _, time) => sine(turns + 0.22 * Math.exp(-time * 4) * sine(turns * 3.5)),
  organ: (turns) => 0.6 * sine(turns) + 0.3 * sine(turns * 2) + 0.15 * sine(turns * 3),
  pad: (turns, step) =>
    0.4 * (saw(turns, step) + saw(turns * 1.004 + 0.3, step) + saw(turns * 0.9965 + 0.6, step)),
};

export function renderTone(tone: Tone): Float32Array {
  const samples = new Float32Array(Math.max(1, Math.round(tone.seconds * RATE)));
  const wave = WAVES[tone.wave];
  const isNoise = tone.wave === "noise";
  const from = Math.max(1, tone.from);
  const slide = (Math.max(1, tone.to) / from) ** (1 / samples.length);
  const cutoff = tone.cutoff || (tone.wave === "pad" ? 1400 : RATE);
  let pitch = from;
  let turns = 0;
  let step = 0;
  let open = 1;
  let gain = 1;
  let first = 0;
  let second = 0;
  for (let index = 0; index < samples.length; index++) {
    const time = index / RATE;
    if (index % 16 === 0) {
      step = (pitch * 2 ** ((tone.vibrato * sine(time * 5.5)) / 12)) / RATE;
      open = 1 - Math.exp((-TAU * (isNoise ? Math.min(pitch, cutoff) : cutoff)) / RATE);
      // Muffled noise has less energy; make that up, so that a rumble is as loud as a hiss.
      gain = isNoise ? 0.9 / Math.sqrt(open) : 1;
    }
    first += (wave(turns, step, time) - first) * open;
    second += (first - second) * open;
    samples[index] = second * gain * tone.envelope(time);
    turns += step;
    pitch *= slide;
  }
  return samples;
}
