// Everything that a player can do with their account.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { account, forgetSession, request, updateAccount } from "../api/client.ts";
import type { Account } from "../api/types.ts";
import { dateAndTime } from "../shared/format.ts";
import { useCell, useLoad } from "../shared/hooks.ts";
import { ask, toast, toastError } from "../shared/overlays.tsx";
import { Avatar, Field, Form, Pending } from "../shared/parts.tsx";
import { site } from "../shared/site.ts";
import { signInWithPassword, startProviderSignIn } from "./signIn.ts";

interface Device {
  id: string;
  device: string;
  last_used: number;
  current: boolean;
}

const reloadAccount = async () => updateAccount(await request<Account>("GET", "/api/me"));

export function AccountSettings() {
  const me = useCell(account);
  useEffect(() => void (account.value && reloadAccount().catch(() => {})), []);
  const isKept = me && !me.guest;
  return (
    <div class="settings" key={me?.id}>
      <div class="identity">
        <Avatar name={me?.name ?? "?"} />
        <div>
          <h2>
            <bdi>{me?.name ?? "Not signed in"}</bdi>
          </h2>
          <p class="muted">
            {isKept
              ? "Your scores and saves follow you to any device."
              : "You can play as a guest, but a guest's progress lives in this browser alone."}
          </p>
        </div>
      </div>
      {!isKept && <KeepProgress />}
      {!isKept && <SignIn />}
      {me && <Rename me={me} />}
      {isKept && <ChangePassword me={me} />}
      {isKept && <Devices me={me} />}
      {me && <YourData />}
    </div>
  );
}

function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card stack" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function ProviderButton({ verb }: { verb: string }) {
  // Providers refuse to show their page inside a frame, such as itch.io's.
  if (!site.config.oidc || window !== top) return null;
  return (
    <button type="button" onClick={() => startProviderSignIn().catch(toastError)}>
      {verb} {site.config.oidc.name}
    </button>
  );
}

function KeepProgress() {
  async function register({ name, password }: Record<string, string>) {
    const body = { name, password };
    updateAccount(await request<Account>("POST", "/api/auth/register", { body }));
    toast("Your account is safe now.");
  }
  return (
    <Card title="Keep your progress">
      <Form submit="Create account" onSubmit={register}>
        <Field label="Choose a name" name="name" autocomplete="username" />
        <Field
          label="Choose a password"
          name="password"
          type="password"
          autocomplete="new-password"
        />
      </Form>
    </Card>
  );
}

function SignIn() {
  return (
    <Card title="Already have an account?">
      <Form submit="Sign in" onSubmit={({ name, password }) => signInWithPassword(name, password)}>
        <Field label="Name" name="name" autocomplete="username" />
        <Field label="Password" name="password" type="password" autocomplete="current-password" />
      </Form>
      <ProviderButton verb="Sign in with" />
    </Card>
  );
}

function Rename({ me }: { me: Account }) {
  async function rename({ name }: Record<string, string>) {
    updateAccount(await request<Account>("PATCH", "/api/me", { body: { name } }));
    toast("Your name is changed.");
  }
  return (
    <Card title="Your name">
      <Form submit="Change name" onSubmit={rename}>
        <Field key={me.name} label="Shown on boards" name="name" defaultValue={me.name} />
      </Form>
      {!me.guest && !me.providers.length && <ProviderButton verb="Link with" />}
    </Card>
  );
}

function ChangePassword({ me }: { me: Account }) {
  async function change(body: Record<string, string>, form: HTMLFormElement) {
    await request("PUT", "/api/me/password", { body });
    form.reset();
    toast("Your password is changed, and your other devices are signed out.");
    await reloadAccount();
  }
  return (
    <Card title="Your password">
      <Form submit={me.has_password ? "Change password" : "Add a password"} onSubmit={change}>
        {me.has_password && (
          <Field
            label="Current password"
            name="current"
            type="password"
            autocomplete="current-password"
          />
        )}
        <Field label="New password" name="password" type="password" autocomplete="new-password" />
      </Form>
    </Card>
  );
}

function Devices({ me }: { me: Account }) {
  const devices = useLoad(() => request<{ sessions: Device[] }>("GET", "/api/me/sessions"), [me]);
  const signOut = (everywhere: boolean) =>
    request("POST", "/api/auth/logout", { body: { everywhere } }).then(forgetSession, toastError);
  const remove = (id: string) =>
    request("DELETE", `/api/me/sessions/${id}`).then(devices.reload, toastError);
  return (
    <Card title="Your devices">
      <Pending of={devices} />
      <ul class="rows">
        {devices.data?.sessions.map(({ id, device, last_used, current }) => (
          <li key={id}>
            <span class="grow">
              {device || "A device"}
              <small>{current ? "This device" : `Last used ${dateAndTime(last_used)}`}</small>
            </span>
            <button type="button" onClick={() => (current ? signOut(false) : remove(id))}>
              {current ? "Sign out" : "Remove"}
            </button>
          </li>
        ))}
      </ul>
      <button type="button" onClick={() => signOut(true)}>
        Sign out everywhere
      </button>
    </Card>
  );
}

function YourData() {
  async function download() {
    const data = JSON.stringify(await request("GET", "/api/me/export"), null, 2);
    const href = URL.createObjectURL(new Blob([data], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "truetick-data.json" }).click();
  }
  async function erase() {
    const text = "Your scores, achievements, items, saves and messages will be gone for good.";
    if (!(await ask({ title: "Delete your account?", text, yes: "Delete for good" }))) return;
    await request("DELETE", "/api/me");
    forgetSession();
    toast("Your account is deleted.");
  }
  return (
    <Card title="Your data">
      <p class="muted">Take a copy of all that this server knows of you, or have it erased.</p>
      <button type="button" onClick={() => download().catch(toastError)}>
        Download my data
      </button>
      <button type="button" class="danger" onClick={() => erase().catch(toastError)}>
        Delete my account
      </button>
    </Card>
  );
}
