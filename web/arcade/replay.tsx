// A replay's page. The browser plays the stored inputs again, on the build that they were made on.

import type { Listing } from "../player/files.ts";
import { createPlayer } from "../player/player.ts";
import type { ReplayInfo } from "./api/types.ts";
import { showTheatre } from "./game/theatre.tsx";
import { dateAndTime, duration, number } from "./shared/format.ts";
import { toast } from "./shared/overlays.tsx";
import { Avatar } from "./shared/parts.tsx";
import { findGame, playUrl } from "./shared/site.ts";

export async function showReplay(root: HTMLElement, replay: ReplayInfo, listing: Listing) {
  const { title, tick_rate } = listing.manifest;
  const file = `/api/replays/${replay.id}/data`;
  const playLink = findGame(replay.game) && (
    <a class="button primary" href={playUrl(replay.game)}>
      Play <span class="wide">{title}</span>
    </a>
  );
  const { stage } = showTheatre(root, {
    title: `${title} replay`,
    tools: playLink,
    sideName: "About this run",
    side: () => (
      <div class="stack">
        <ul class="rows">
          {replay.players.map(({ seat, name }, index) => (
            <li key={seat}>
              <Avatar name={name} />
              <bdi class="grow">{name}</bdi>
              <strong>{number(replay.scores[index])}</strong>
            </li>
          ))}
        </ul>
        <p>
          {duration(replay.ticks / tick_rate)} long · {dateAndTime(replay.at)}
        </p>
        <p class="muted">
          This is not a video. Your browser is playing the same inputs again, just as the server did
          to work out the score.
        </p>
        <a class="button" href={file} download={`${replay.game}-${replay.id}.replay`}>
          Download the replay
        </a>
      </div>
    ),
  });

  const data = fetch(file)
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  // The player shows its own failure on the stage.
  const player = await createPlayer(stage, { base: replay.base, listing }).catch(() => undefined);
  const bytes = await data;
  if (bytes) player?.watch(new Uint8Array(bytes));
  else toast("The replay could not be loaded.", { label: "Retry", run: () => location.reload() });
}
