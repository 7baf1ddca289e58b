// What a player can do about another: befriend, mute, block and report.

import { request } from "../api/client.ts";
import type { Message, Person } from "../api/types.ts";
import { openSheet, toast, toastError } from "../shared/overlays.tsx";
import { Field, Form } from "../shared/parts.tsx";
import { relations, reloadRelations } from "./connection.ts";

export async function befriend({ id, name }: Person) {
  const { status } = await request<{ status: string }>("PUT", `/api/friends/${id}`);
  toast(status === "friends" ? `You and ${name} are friends.` : `You asked ${name} to be friends.`);
  await reloadRelations();
}

export function changeRelation(method: "PUT" | "DELETE", relation: string, { id }: Person) {
  request(method, `/api/${relation}/${id}`).then(reloadRelations).catch(toastError);
}

/** Opens the choices for a person. A report made from a message carries that message. */
export function showPerson(person: Person, message?: Message) {
  const isIn = (list: "friends" | "muted") =>
    relations.value?.[list].some(({ id }) => id === person.id);
  const choices: [label: string, action: () => void][] = [
    isIn("friends")
      ? ["Remove friend", () => changeRelation("DELETE", "friends", person)]
      : ["Add friend", () => befriend(person).catch(toastError)],
    isIn("muted")
      ? ["Unmute", () => changeRelation("DELETE", "mutes", person)]
      : ["Mute", () => changeRelation("PUT", "mutes", person)],
    ["Block", () => changeRelation("PUT", "blocks", person)],
    ["Report", () => report(person, message)],
  ];
  openSheet(person.name, (close) => (
    <>
      <p class="muted">
        Muting hides their messages. Blocking also ends a friendship, and stops their requests and
        invitations.
      </p>
      {choices.map(([label, action]) => (
        <button
          key={label}
          type="button"
          onClick={() => {
            close();
            action();
          }}
        >
          {label}
        </button>
      ))}
    </>
  ));
}

function report({ id, name }: Person, message?: Message) {
  openSheet(`Report ${name}`, (close) => {
    async function submit({ reason }: Record<string, string>) {
      const body = { account: id, reason, message: message?.id };
      await request("POST", "/api/reports", { body });
      close();
      toast("Thank you. The people who run this server will see your report.");
    }
    return (
      <Form submit="Send report" onSubmit={submit}>
        {message && <blockquote>{message.text}</blockquote>}
        <Field label="What is wrong?" name="reason" autocomplete="off" autofocus />
      </Form>
    );
  });
}
