/** What the player shows as a room's status changes. */

import { line, main, resultsTable, row } from "./cards.ts";
import { button } from "./dom.ts";
import type { RoomRequest, RoomStatus } from "./net/types.ts";
import type { Player } from "./player.ts";

export function showRoom(player: Player, request: RoomRequest, status: RoomStatus): void {
  const { shell } = player;
  const { state, code, needed, reason } = status;
  const leave = button("Leave", () => player.quit());
  const again = code ? { ...request, mode: "code" as const, code } : request;

  if (state === "playing") {
    if (shell.card === "wait") shell.uncover();
    if (request.mode === "create") shell.toast(`Friends join with the code ${code}, or its link.`);
  } else if (state === "connecting") {
    shell.show("wait", "Joining…", leave);
  } else if (state === "reconnecting") {
    shell.show("wait", "Reconnecting…", line(reason), leave);
  } else if (state === "waiting") {
    const heading = `Waiting for ${needed} more ${needed > 1 ? "players" : "player"}`;
    const bot = status.bots && main("Add a bot", () => player.addBot());
    shell.show("wait", heading, line(`Share the room code: ${code}`), row(bot, leave));
  } else if (state === "finished") {
    void player.refreshProfile();
    if (!player.stage.files.manifest.view.end_screen) return;
    const table = resultsTable(status.results, status.seat);
    shell.show(
      "end",
      "Match over",
      table,
      row(
        main("Play again", () => player.join(again)),
        leave,
      ),
    );
  } else if (status.reload) {
    player.offerReload(reason);
  } else if (status.takeOver) {
    player.askToTakeOver(reason, () => player.join({ ...request, takeOver: true }));
  } else {
    const retry = main("Try again", () => player.join(again));
    const practise = button("Practise alone", () => player.practise());
    shell.show("question", "Disconnected", line(reason), row(retry, practise, leave));
  }
}
