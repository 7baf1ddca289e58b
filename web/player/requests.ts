/** Carries out what a view asks of the page. `engine/view/views.py` is the other side. */

import type { Player } from "./player.ts";
import { load, save } from "./storage.ts";
import type { Choices, Manifest } from "./types.ts";

const SETTING = "setting ";

export function carryOut(player: Player, name: string, argument: string): void {
  const { stage, shell, options } = player;
  const { controls, files } = stage;
  const actions: Record<string, (() => unknown) | undefined> = {
    start: () => player.play(readChoices(files.manifest, argument)),
    quick: () =>
      player.join({ mode: "quick", options: readChoices(files.manifest, argument).options }),
    restart: () => player.restart(),
    quit: () => (files.manifest.view.menu && stage.session ? player.openMenu() : player.quit()),
    pause: () => player.pause(),
    buy: () => player.buy(argument),
    say: () => options.onSay?.(argument),
    invite: () => options.onInvite?.(argument),
    toast: () => shell.toast(argument),
    achievement: () => {
      const [title, ...description] = argument.split("\n");
      shell.toast(description.join(" "), `★ ${title}`);
    },
    vibrate: () => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(Number(argument)),
    ad: () => options.adBreak?.((held) => stage.freeze(held)),
    hold: () => controls.set(controls.indexOf(argument), "view", true),
    release: () => controls.set(controls.indexOf(argument), "view", false),
  };
  if (name.startsWith(SETTING)) {
    save(settingsKey(files.manifest), { ...settingsOf(files.manifest), [name]: argument });
    stage.inform(name, argument);
  }
  actions[name]?.();
}

const settingsKey = (manifest: Manifest) => `settings.${manifest.name}`;

export function settingsOf(manifest: Manifest): Record<string, string> {
  return load(settingsKey(manifest), {});
}

/** Each line is a name, a tab, and a value as Python's `str` gives it. */
function readChoices(manifest: Manifest, lines: string): Choices {
  const choices: Choices = { options: {}, boosters: [] };
  for (const [name, text] of lines.split("\n").map((line) => line.split("\t"))) {
    if (name === "boosters") choices.boosters.push(text);
    else if (name) {
      const values = manifest.options.find((option) => option.name === name)?.values ?? [];
      const spellings = [text, { True: "true", False: "false" }[text]];
      choices.options[name] = values.find((value) => spellings.includes(String(value))) ?? text;
    }
  }
  return choices;
}
