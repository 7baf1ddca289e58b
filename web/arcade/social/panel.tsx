// The drawer with friends and chats. Importing this module puts it into the page.

import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { account } from "../api/client.ts";
import { useCell } from "../shared/hooks.ts";
import { addLayer } from "../shared/overlays.tsx";
import { IconButton } from "../shared/parts.tsx";
import { Chat } from "./chat.tsx";
import { place, relations, roomChatPath } from "./connection.ts";
import { Friends } from "./friends.tsx";
import { openChat } from "./launcher.tsx";

function Panel() {
  const chat = useCell(openChat);
  const me = useCell(account);
  return chat === null ? null : <Drawer key={me?.id} chat={chat} />;
}

function Drawer({ chat }: { chat: string }) {
  const where = useCell(place);
  const friend = useCell(relations)?.friends.find(({ id }) => id === chat);
  const isRoom = chat === "room" && !!where.room;
  const path = isRoom ? roomChatPath(where) : friend && `/api/chats/direct/${friend.id}`;
  const drawer = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    return () => before?.focus();
  }, []);
  useLayoutEffect(() => {
    (drawer.current?.querySelector<HTMLElement>("[name=text]") ?? drawer.current)?.focus();
  }, [path]);

  return (
    <div
      class="drawer"
      role="dialog"
      aria-label="Friends and chat"
      tabIndex={-1}
      ref={drawer}
      onKeyDown={(event) => event.key === "Escape" && openChat.set(null)}
    >
      <div class="spread">
        {path && <IconButton icon="back" label="Back" onClick={() => openChat.set("")} />}
        <h2 class="grow">
          <bdi>{isRoom ? `Room ${where.room}` : (friend?.name ?? "Friends")}</bdi>
        </h2>
        <IconButton icon="close" label="Close" onClick={() => openChat.set(null)} />
      </div>
      {path ? <Chat key={path} path={path} friend={friend} /> : <Friends />}
    </div>
  );
}

render(<Panel />, addLayer("div", ""));
