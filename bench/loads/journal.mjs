import { Dice } from "./dice.mjs";

const NAMES = ["Ada", "Borin", "Cyra", "Dunstan", "Elowen", "Fitz"];
const FOES = ["rat", "cave troll", "skeleton", "wisp", "bog witch"];
const VERBS = ["hits", "slashes", "burns", "stuns"];
const two = (n) => String(n).padStart(2, "0");

function entry({ dice, tick }) {
  const clock = `${two(Math.floor(tick / 60))}:${two(tick % 60)}`;
  let text = `[${clock}] ${NAMES[dice.roll(6)]} ${VERBS[dice.roll(4)]} the ${FOES[dice.roll(5)]}`;
  const damage = dice.roll(300);
  text += ` for ${damage} (${(damage / 3).toFixed(1)}%) ${"#".repeat(1 + Math.floor(damage / 40))}`;
  return damage > 250 ? `${text.toUpperCase()}!` : text;
}

function wrap(words, width) {
  const lines = [];
  let line = "";
  for (const word of words) {
    if (line && line.length + 1 + word.length > width) {
      lines.push(line.padEnd(width));
      line = word;
    } else line = line ? `${line} ${word}` : word;
  }
  return [...lines, line];
}

export const start = () => ({ dice: new Dice(59), tick: 0, mentions: new Map(), total: 0 });

export function step(journal) {
  journal.tick++;
  const words = Array.from({ length: 20 }, () => entry(journal))
    .join(" ")
    .split(" ");
  for (const word of words)
    if (!word.startsWith("[")) journal.mentions.set(word, (journal.mentions.get(word) ?? 0) + 1);
  const panel = wrap(words, 32).join("\n");
  journal.total +=
    panel.length + panel.charCodeAt(journal.tick % panel.length) + panel.indexOf("troll");
}

export const checksum = (journal) =>
  journal.total * 1000 + journal.mentions.size + journal.mentions.get("rat");
