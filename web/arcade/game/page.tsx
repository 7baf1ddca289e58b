// A game's page: the player on a stage, its panels beside it, and what passes between them.

import { render } from "preact";
import type { Listing } from "../../player/files.ts";
import type { RoomRequest, RoomStatus } from "../../player/net/types.ts";
import { createPlayer, type Player } from "../../player/player.ts";
import type { PlayerOptions } from "../../player/types.ts";
import { account, connection, request } from "../api/client.ts";
import type { Game } from "../api/types.ts";
import { Cell } from "../shared/cell.ts";
import { sheetCount, toastError } from "../shared/overlays.tsx";
import { site } from "../shared/site.ts";
import { invite, lastMessage, place, relations, roomChatPath } from "../social/connection.ts";
import { openChat, travel } from "../social/launcher.tsx";
import { adBreak, loadAds } from "./ads.ts";
import { assets } from "./emblem.tsx";
import { type Choices, Lobby } from "./lobby.tsx";
import { GamePanels, panelsOf } from "./panels.tsx";
import { latestRun, progressChanged } from "./progress.ts";
import { RoomChip } from "./room.tsx";
import { showTheatre } from "./theatre.tsx";

export async function showGame(
  root: HTMLElement,
  base: string,
  listing: Listing,
  worker?: PlayerOptions["worker"],
) {
  // The player's type names only the part of the manifest that the player reads.
  const game = listing.manifest as unknown as Game;
  const room = new Cell<RoomStatus | null>(null);
  const choices = new Cell<Choices>({ options: {}, boosters: [] });
  let player: Player | undefined;
  const join = (wanted: RoomRequest) => player?.join(wanted);

  const { stage, banner } = showTheatre(root, {
    title: game.title,
    sideName: panelsOf(game)[0]?.[1],
    side: () => <GamePanels game={game} onBought={() => player?.refreshProfile()} />,
    tools: (
      <RoomChip
        game={game}
        room={room}
        onAddBot={() => player?.addBot()}
        onLeave={() => player?.quit()}
      />
    ),
  });
  const extras = Object.assign(document.createElement("div"), { className: "site" });
  render(<Lobby game={game} choices={choices} onJoin={join} />, extras);
  if (site.config.ads) loadAds(site.config.ads, banner);
  place.set({ game: game.name, room: null });

  try {
    player = await createPlayer(stage, {
      base,
      listing,
      worker,
      server: connection(),
      extras,
      choices: () => choices.value,
      onResult({ board }) {
        latestRun.set({ board, players: 1 });
        // Its boosters are used up.
        choices.set({ ...choices.value, boosters: [] });
        progressChanged();
      },
      onBought: progressChanged,
      onRoom: (status) => room.set(status),
      onSay: (text) => void say(text).catch(toastError),
      onInvite: (friend) => void invite(friend).catch(toastError),
      adBreak: site.config.ads ? adBreak : undefined,
    });
  } catch {
    return; // The player shows why, on the stage.
  }
  assets.set(player.stage.files.assets);
  followRoom(game, room);
  followPeople(player, room);
  const elsewhere = travel.to;
  travel.to = (name, code) =>
    name === game.name && code ? join({ mode: "code", code }) : elsewhere(name, code);
  const query = new URLSearchParams(location.search);
  const code = query.get("room");
  if (code) join({ mode: "code", code, watch: query.has("watch") });
}

async function say(text: string) {
  if (place.value.room) await request("POST", roomChatPath(place.value), { body: { text } });
}

/** Keeps the address, the player's presence and the boards in step with the room. */
function followRoom(game: Game, room: Cell<RoomStatus | null>) {
  let state: string | undefined;
  room.subscribe((status) => {
    if (status?.state !== state && (!status || status.state === "finished")) progressChanged();
    if (status?.results.length) latestRun.set({ players: status.results.length });
    state = status?.state;
    const code = status?.code || null;
    if (code === place.value.room) return;
    place.set({ game: game.name, room: code });
    // A reload then returns to the same room. In a world of zones, the server knows the way.
    const url = new URL(location.href);
    if (code && !game.zones.length) url.searchParams.set("room", code);
    else url.searchParams.delete("room");
    history.replaceState(null, "", url);
  });
}

/** Tells the player of friends, chat and a change of account, and pauses it under a sheet. */
function followPeople(player: Player, room: Cell<RoomStatus | null>) {
  const tellFriends = () => player.setFriends(relations.value?.friends ?? []);
  relations.subscribe(tellFriends);
  tellFriends();

  lastMessage.subscribe((message) => {
    if (!message || message.channel === "direct") return;
    const { name } = message.sender;
    const seat = room.value?.seats.find((taken) => taken.name === name)?.seat ?? -1;
    player.chat({ name, text: message.text, seat });
  });

  let playing = account.value?.id;
  account.subscribe((current) => {
    // A match belongs to the account that began it.
    if (playing && playing !== current?.id) player.quit();
    playing = current?.id;
    if (current) player.refreshProfile();
  });

  const pauseIf = (isCovered: boolean) =>
    isCovered && player.shell.mode === "solo" && player.pause();
  sheetCount.subscribe((count) => pauseIf(count > 0));
  openChat.subscribe((chat) => pauseIf(chat !== null));
}
