// What every page has: the session, the bar at the top, and the social socket.

import type { ComponentChildren } from "preact";
import { awaitProviderSignIn } from "./account/signIn.ts";
import { account, resumeSession } from "./api/client.ts";
import { serverUrl } from "./api/http.ts";
import { useCell } from "./shared/hooks.ts";
import { Icon } from "./shared/icons.tsx";
import { openSheet, toastError } from "./shared/overlays.tsx";
import { Avatar } from "./shared/parts.tsx";
import { SocialButton, startSocial } from "./social/launcher.tsx";
import "./styles/base.css";
import "./styles/overlays.css";
import "./styles/pages.css";
import "./styles/panels.css";

/** Readies `root` for a page, and connects to a server: "" for the page's own. */
export function startArcade(root: HTMLElement, server: string) {
  root.classList.add("arcade");
  resumeSession(server);
  awaitProviderSignIn();
  startSocial();
}

export function TopBar({ title, children }: { title?: string; children?: ComponentChildren }) {
  const me = useCell(account);
  const logo = (
    <span class="logo">
      <Icon name="tick" />
    </span>
  );
  return (
    <header class="site top-bar">
      {serverUrl("") ? (
        logo
      ) : (
        <a class="brand" href="/" aria-label="Truetick: all games">
          {logo}
          <span class={title ? "wide" : ""}>Truetick</span>
        </a>
      )}
      {title && <h1>{title}</h1>}
      <span class="grow" />
      {children}
      <SocialButton />
      <button
        type="button"
        aria-label={me ? `Account: ${me.name}` : "Sign in"}
        onClick={openAccount}
      >
        {me ? <Avatar name={me.name} /> : <Icon name="person" />}
        <bdi class="wide name">{me?.name ?? "Sign in"}</bdi>
      </button>
    </header>
  );
}

function openAccount() {
  import("./account/settings.tsx").then(
    ({ AccountSettings }) => openSheet("Your account", () => <AccountSettings />),
    toastError,
  );
}
