// The part of the social panel that every page loads: its button, and news while it is closed.

import { account } from "../api/client.ts";
import type { Message } from "../api/types.ts";
import { Cell } from "../shared/cell.ts";
import { useCell } from "../shared/hooks.ts";
import { Icon } from "../shared/icons.tsx";
import { toast, toastError } from "../shared/overlays.tsx";
import { playUrl, titleOf } from "../shared/site.ts";
import {
  connectSocial,
  type Invitation,
  lastInvitation,
  lastMessage,
  place,
  relations,
  reloadRelations,
} from "./connection.ts";

/** What the panel shows: null when closed, "" for the list, "room", or a friend's id. */
export const openChat = new Cell<string | null>(null);

/** How many messages the room's chat got while it was closed. */
export const unreadInRoom = new Cell(0);

/** How to follow an invitation. A game's page replaces it, to join without leaving. */
export const travel = {
  to: (game: string, room: string | null) => location.assign(playUrl(game, room)),
};

export function openSocialPanel(chat = "") {
  import("./panel.tsx").then(() => openChat.set(chat), toastError);
}

export function startSocial() {
  lastMessage.subscribe((message) => message && announceMessage(message));
  lastInvitation.subscribe((invitation) => invitation && announceInvitation(invitation));
  openChat.subscribe((chat) => chat === "room" && unreadInRoom.set(0));
  place.subscribe(() => unreadInRoom.set(0));
  connectSocial();
}

function announceMessage({ channel, sender, text }: Message) {
  const chat = channel === "direct" ? sender.id : "room";
  if (sender.id === account.value?.id || openChat.value === chat) return;
  if (chat === "room") return unreadInRoom.set(unreadInRoom.value + 1);
  reloadRelations().catch(() => {});
  toast(`${sender.name}: ${text}`, { label: "Reply", run: () => openSocialPanel(sender.id) });
}

function announceInvitation({ sender, game, room }: Invitation) {
  const run = () => travel.to(game, room);
  toast(`${sender.name} invites you to ${titleOf(game)}.`, { label: "Join", run });
}

export function SocialButton() {
  const { friends = [], incoming = [] } = useCell(relations) ?? {};
  const isOpen = useCell(openChat) !== null;
  const inRoom = useCell(unreadInRoom);
  const news = friends.reduce((sum, { unread }) => sum + unread, incoming.length + inRoom);
  return (
    <button
      type="button"
      class="social-button"
      aria-expanded={isOpen}
      onClick={() => (isOpen ? openChat.set(null) : openSocialPanel(inRoom ? "room" : ""))}
    >
      <Icon name="friends" />
      <span class="wide">Friends</span>
      {news > 0 && <span class="badge">{news}</span>}
    </button>
  );
}
