import type { ComponentChildren } from "preact";
import { account, request } from "../api/client.ts";
import type { Friend, Person } from "../api/types.ts";
import { useCell, useLoad } from "../shared/hooks.ts";
import { Icon } from "../shared/icons.tsx";
import { toast, toastError } from "../shared/overlays.tsx";
import { Avatar, Form, IconButton, Pending } from "../shared/parts.tsx";
import { titleOf } from "../shared/site.ts";
import { invite, place, relations, reloadRelations } from "./connection.ts";
import { openChat, travel, unreadInRoom } from "./launcher.tsx";
import { befriend, changeRelation, showPerson } from "./person.tsx";

export function Friends() {
  const all = useCell(relations);
  const me = useCell(account);
  const { room } = useCell(place);
  const unread = useCell(unreadInRoom);
  const loading = useLoad(reloadRelations, []);
  if (!all) return <Pending of={loading} />;

  async function add({ name }: Record<string, string>, form: HTMLFormElement) {
    const path = `/api/players?name=${encodeURIComponent(name.trim())}`;
    await befriend(await request<Person>("GET", path));
    form.reset();
  }

  const friends = all.friends.toSorted(
    (a, b) => b.unread - a.unread || +b.online - +a.online || a.name.localeCompare(b.name),
  );
  const undoing = (relation: string, label: string) => (person: Person) => (
    <button type="button" onClick={() => changeRelation("DELETE", relation, person)}>
      {label}
    </button>
  );

  return (
    <div class="stack scroll">
      {room && (
        <button type="button" onClick={() => openChat.set("room")}>
          <Icon name="chat" /> Room chat
          {unread > 0 && <span class="badge">{unread}</span>}
        </button>
      )}
      <Form inline submit="Add" onSubmit={add}>
        <input name="name" aria-label="A friend's name" placeholder="A friend's name" required />
      </Form>
      <p class="muted">
        Others can add you as{" "}
        <strong>
          <bdi>{me?.name}</bdi>
        </strong>
        .
      </p>
      <Group title="Requests" people={all.incoming}>
        {(person) => (
          <>
            <button
              type="button"
              class="primary"
              onClick={() => befriend(person).catch(toastError)}
            >
              Accept
            </button>
            {undoing("friends", "Decline")(person)}
            <More person={person} />
          </>
        )}
      </Group>
      {!friends.length && <p class="empty">Add a friend to chat, compare scores and team up.</p>}
      <ul class="rows">
        {friends.map((friend) => (
          <FriendRow key={friend.id} friend={friend} room={room} />
        ))}
      </ul>
      <Group title="Waiting for an answer" people={all.outgoing}>
        {undoing("friends", "Cancel")}
      </Group>
      <Group title="Muted" people={all.muted}>
        {undoing("mutes", "Unmute")}
      </Group>
      <Group title="Blocked" people={all.blocked}>
        {undoing("blocks", "Unblock")}
      </Group>
    </div>
  );
}

function More({ person }: { person: Person }) {
  return (
    <IconButton icon="more" label={`More for ${person.name}`} onClick={() => showPerson(person)} />
  );
}

function FriendRow({ friend, room }: { friend: Friend; room: string | null }) {
  const { id, name, online, game, unread } = friend;
  const isWithMe = room && friend.room === room;
  const sendInvitation = () => invite(id).then(() => toast(`You invited ${name}.`), toastError);
  return (
    <li>
      <button type="button" class="plain grow person" onClick={() => openChat.set(id)}>
        <Avatar name={name} online={online} />
        <span class="grow">
          <bdi>{name}</bdi>
          <small>{!online ? "Offline" : game ? `In ${titleOf(game)}` : "Online"}</small>
        </span>
        {unread > 0 && <span class="badge">{unread}</span>}
      </button>
      {online && room && !isWithMe && (
        <button type="button" onClick={sendInvitation}>
          Invite
        </button>
      )}
      {online && game && friend.room && !isWithMe && (
        <button type="button" onClick={() => travel.to(game, friend.room)}>
          Join
        </button>
      )}
      <More person={friend} />
    </li>
  );
}

interface GroupProps {
  title: string;
  people: Person[];
  children(person: Person): ComponentChildren;
}

function Group({ title, people, children: actionsFor }: GroupProps) {
  if (!people.length) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul class="rows">
        {people.map((person) => (
          <li key={person.id}>
            <Avatar name={person.name} />
            <bdi class="grow">{person.name}</bdi>
            {actionsFor(person)}
          </li>
        ))}
      </ul>
    </section>
  );
}
