import { useEffect, useState } from "preact/hooks";
import { account, request } from "../api/client.ts";
import type { Friend, Message } from "../api/types.ts";
import { dateAndTime } from "../shared/format.ts";
import { useCell, useLoad } from "../shared/hooks.ts";
import { toastError } from "../shared/overlays.tsx";
import { Form, Pending } from "../shared/parts.tsx";
import { connections, lastMessage, relations, updateFriend } from "./connection.ts";
import { showPerson } from "./person.tsx";

/** The most that a message may hold, as the server counts it. */
const MOST_CHARACTERS = 500;
const WORTH_PAGING = 20;

/** A message can come by socket, as a reply and in history; each is shown once, in time's order. */
function merge(shown: Message[], added: Message[]): Message[] {
  const byId = new Map([...shown, ...added].map((message) => [message.id, message]));
  return [...byId.values()].sort((a, b) => a.at - b.at);
}

/** The conversation at `path`: with a friend, or else with the room. */
export function Chat({ path, friend }: { path: string; friend?: Friend }) {
  const me = useCell(account);
  const { muted = [], blocked = [] } = useCell(relations) ?? {};
  const [messages, setMessages] = useState<Message[]>([]);
  const [hasEarlier, setHasEarlier] = useState(false);
  const add = (added: Message[]) => setMessages((shown) => merge(shown, added));

  // Loading a direct chat is also what marks it as read.
  async function load(query = "") {
    const page = await request<{ messages: Message[] }>("GET", path + query);
    add(page.messages);
    if (friend) updateFriend(friend.id, { unread: 0 });
    return page.messages.length;
  }

  async function loadPage(query?: string) {
    setHasEarlier((await load(query)) >= WORTH_PAGING);
    return true;
  }

  const history = useLoad(loadPage, [useCell(connections)]);
  useEffect(
    () =>
      lastMessage.subscribe((message) => {
        if (!message || (message.channel === "direct") !== !!friend) return;
        if (!friend || [message.to, message.sender.id].includes(friend.id)) add([message]);
        if (message.sender.id === friend?.id) load().catch(() => {});
      }),
    [],
  );

  async function say({ text }: Record<string, string>, form: HTMLFormElement) {
    const input = form.elements.namedItem("text") as HTMLInputElement;
    input.value = "";
    try {
      add([await request<Message>("POST", path, { body: { text } })]);
    } catch (error) {
      input.value ||= text;
      throw error;
    }
  }

  const silenced = new Set([...muted, ...blocked].map(({ id }) => id));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="log" role="log" aria-label="Messages" tabIndex={0}>
        <div>
          <Pending of={history} />
          {history.data && !messages.length && <p class="empty">Say hello.</p>}
          {hasEarlier && (
            <button
              type="button"
              onClick={() => loadPage(`?before=${messages[0].id}`).catch(toastError)}
            >
              Earlier messages
            </button>
          )}
          {messages
            .filter(({ sender }) => !silenced.has(sender.id))
            .map((message) => (
              <Bubble key={message.id} message={message} isMine={message.sender.id === me?.id} />
            ))}
        </div>
      </div>
      <Form inline submit="Send" onSubmit={say}>
        <input
          name="text"
          aria-label="Message"
          placeholder="Message"
          autocomplete="off"
          maxLength={MOST_CHARACTERS}
          required
        />
      </Form>
    </>
  );
}

function Bubble({ message, isMine }: { message: Message; isMine: boolean }) {
  return (
    <div class={isMine ? "bubble mine" : "bubble"} title={dateAndTime(message.at)}>
      {!isMine && (
        <button type="button" class="plain" onClick={() => showPerson(message.sender, message)}>
          <bdi>{message.sender.name}</bdi>
        </button>
      )}
      <p dir="auto">{message.text}</p>
    </div>
  );
}
