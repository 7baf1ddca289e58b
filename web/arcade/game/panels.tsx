// A game's boards, achievements and store, as tabs. A game has only those that it declares.

import { useState } from "preact/hooks";
import type { Game } from "../api/types.ts";
import { Segments } from "../shared/parts.tsx";
import { Achievements } from "./achievements.tsx";
import { Leaderboard } from "./leaderboard.tsx";
import { itemsForSale, Store } from "./store.tsx";

export function panelsOf(game: Game): [id: string, name: string][] {
  const panels: [string, string][] = [];
  if (game.boards.length) panels.push(["scores", "Scores"]);
  if (game.achievements.length) panels.push(["achievements", "Achievements"]);
  if (itemsForSale(game).length) panels.push(["store", "Store"]);
  return panels;
}

export function GamePanels({ game, onBought }: { game: Game; onBought(): void }) {
  const panels = panelsOf(game);
  const [shown, setShown] = useState(panels[0][0]);
  return (
    <div class="stack">
      {panels.length === 1 && <h2>{panels[0][1]}</h2>}
      <Segments label="Section" value={shown} options={panels} onChange={setShown} />
      {shown === "scores" && <Leaderboard game={game} />}
      {shown === "achievements" && <Achievements game={game} />}
      {shown === "store" && <Store game={game} onBought={onBought} />}
    </div>
  );
}
