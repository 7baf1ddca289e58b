// The chip in the top bar, while in a room: its code, the ping, who is there, and the way out.

import type { RoomStatus } from "../../player/net/types.ts";
import type { Game } from "../api/types.ts";
import type { Cell } from "../shared/cell.ts";
import { useCell } from "../shared/hooks.ts";
import { Icon } from "../shared/icons.tsx";
import { openSheet, toast } from "../shared/overlays.tsx";
import { Avatar } from "../shared/parts.tsx";
import { playUrl } from "../shared/site.ts";
import { openSocialPanel } from "../social/launcher.tsx";

interface Props {
  game: Game;
  room: Cell<RoomStatus | null>;
  onAddBot(): void;
  onLeave(): void;
}

const GOOD_PING_MS = 100;
const FAIR_PING_MS = 220;

function describeLink({ state, ping }: RoomStatus): [quality: string, text: string] {
  if (state === "reconnecting") return ["poor", "Reconnecting…"];
  if (state === "closed") return ["poor", "Disconnected"];
  if (state === "connecting" || ping === null) return ["fair", "Connecting…"];
  const quality = ping < GOOD_PING_MS ? "good" : ping < FAIR_PING_MS ? "fair" : "poor";
  return [quality, `${Math.round(ping)} ms`];
}

export function RoomChip(props: Props) {
  const status = useCell(props.room);
  if (!status) return null;
  const [quality, link] = describeLink(status);
  const open = () => openSheet("This room", (close) => <Details {...props} close={close} />);
  return (
    <button
      type="button"
      class="chip"
      onClick={open}
      // It takes no focus from a click, so Space goes on reaching the game.
      onMouseDown={(event) => event.preventDefault()}
    >
      <span class="signal" data-quality={quality} />
      <span class="wide">{status.seat < 0 && status.code ? "Watching" : "Room"}</span>
      <strong class="name">{status.code}</strong>
      <span class="wide">
        <Icon name="friends" /> {status.seats.length}/{status.capacity}
      </span>
      <span class={status.state === "playing" && status.ping !== null ? "muted" : "muted wide"}>
        {link}
      </span>
    </button>
  );
}

function Details({ game, room, onAddBot, onLeave, close }: Props & { close(): void }) {
  const status = useCell(room);
  if (!status) return <p>You have left the room.</p>;
  const link = new URL(playUrl(game.name, status.code), location.href).href;
  const closingFirst = (action: () => void) => () => {
    close();
    action();
  };
  return (
    <>
      <p class="code">{status.code}</p>
      <div class="inline">
        <input
          readOnly
          aria-label="Link to this room"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="primary" onClick={() => share(link).then(close, () => {})}>
          <Icon name="link" /> Share link
        </button>
      </div>
      <ul class="rows">
        {status.seats.map(({ seat, name, connected, bot }) => (
          <li key={seat}>
            <Avatar name={name} online={connected} />
            <bdi class="grow">{name}</bdi>
            <span class="muted">
              {seat === status.seat ? "You" : bot ? "Bot" : !connected && "Away"}
            </span>
          </li>
        ))}
      </ul>
      {status.spectators > 0 && <p class="muted">{status.spectators} watching</p>}
      <div class="actions">
        <button type="button" onClick={closingFirst(() => openSocialPanel("room"))}>
          <Icon name="chat" /> Chat
        </button>
        <button type="button" onClick={closingFirst(() => openSocialPanel())}>
          Invite
        </button>
        {status.bots && (
          <button type="button" onClick={onAddBot}>
            Add a bot
          </button>
        )}
        <button type="button" class="danger" onClick={closingFirst(onLeave)}>
          Leave room
        </button>
      </div>
    </>
  );
}

async function share(url: string) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) return navigator.share({ url });
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(url);
  } else {
    // Plain HTTP, as on a home network, has neither of those.
    document.querySelector<HTMLInputElement>("dialog input[readonly]")?.select();
    document.execCommand("copy");
  }
  toast("The link is copied.");
}
