// Signing in, by password or through an OpenID Connect provider.

import { adoptTokens, requestAsAnyone } from "../api/client.ts";
import type { Tokens } from "../api/types.ts";
import { askIfRefused, toast, toastError } from "../shared/overlays.tsx";

const VERIFIER_KEY = "truetick.verifier";

/** The plugins that a Capacitor app puts into its page. */
interface NativePlugins {
  App: {
    getInfo(): Promise<{ id: string }>;
    getLaunchUrl(): Promise<{ url: string } | undefined>;
    addListener(name: "appUrlOpen", listener: (event: { url: string }) => void): unknown;
  };
  Browser: { open(options: { url: string }): Promise<void> };
}

const native = (window as { Capacitor?: { Plugins: NativePlugins } }).Capacitor?.Plugins;

/** Signs in, but first asks a guest who would leave progress behind. */
async function signIn(path: string, credentials: object): Promise<void> {
  const question = {
    title: "Leave your guest progress?",
    text:
      "You have played as a guest on this device. Its scores, achievements and saves cannot move " +
      "into another account. To keep them, cancel, and give this guest a name and password.",
    yes: "Sign in and leave it",
  };
  const tokens = await askIfRefused("guest_has_progress", question, (abandon_guest) =>
    requestAsAnyone<Tokens>("POST", path, { body: { ...credentials, abandon_guest } }),
  );
  if (!tokens) return;
  adoptTokens(tokens);
  toast(`Signed in as ${tokens.account.name}`);
}

export function signInWithPassword(name: string, password: string): Promise<void> {
  return signIn("/api/auth/login", { name, password });
}

/** Leaves for the provider. An app uses the system's browser, since Google refuses a web view. */
export async function startProviderSignIn(): Promise<void> {
  const return_to = native
    ? `${(await native.App.getInfo()).id}://sign-in`
    : location.href.split("#")[0];
  const { url, verifier } = await requestAsAnyone<{ url: string; verifier: string }>(
    "POST",
    "/api/auth/oidc/start",
    { body: { return_to } },
  );
  localStorage.setItem(VERIFIER_KEY, verifier);
  if (native) await native.Browser.open({ url });
  else location.assign(url);
}

/** Completes a sign-in if the provider has just sent the player back, now or (in an app) later. */
export function awaitProviderSignIn() {
  if (location.hash.startsWith("#sign_in")) {
    finish(location.href);
    history.replaceState(null, "", location.pathname + location.search);
  }
  native?.App.addListener("appUrlOpen", ({ url }) => finish(url));
  native?.App.getLaunchUrl().then((launch) => launch && finish(launch.url));
}

function finish(url: string) {
  // Without our verifier, the link was not ours to follow.
  const verifier = localStorage.getItem(VERIFIER_KEY);
  if (!verifier) return;
  localStorage.removeItem(VERIFIER_KEY);
  const answer = new URLSearchParams(url.split("#")[1]);
  const code = answer.get("sign_in");
  if (code) signIn("/api/auth/oidc/finish", { code, verifier }).catch(toastError);
  else toast(answer.get("sign_in_error") ?? "Signing in did not finish. Try again.");
}
