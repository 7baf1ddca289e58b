/**
 * The service worker. It keeps one whole build, so that the game starts offline. While there is a
 * network the page comes from it, and every other file is named by its content: so builds never mix.
 */

/** `truetick/bundle/pwa.py` puts this in front. */
declare const KEPT: { version: string; page: string; urls: string[]; marks: string[] };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const SLOW_NETWORK_MS = 4000;

const page = new URL(KEPT.page, location.href);
const prefix = `truetick ${page.pathname} `;
const cacheName = prefix + KEPT.version;
const kept = new Set(KEPT.urls.map((url) => new URL(url, location.href).href));

async function install() {
  const response = await fetch(page, { cache: "no-cache" });
  const text = await response.clone().text();
  if (!KEPT.marks.every((mark) => text.includes(mark))) throw new Error("The page is newer.");
  const cache = await caches.open(cacheName);
  await cache.addAll([...kept]);
  await cache.put(page, response);
}

async function dropOlder() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  }
}

const fromCache = (url: string | URL) => caches.match(url, { cacheName, ignoreVary: true });

async function openPage(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const tooSlow = new Promise<undefined>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS));
  const response = await Promise.race([fresh, tooSlow]).catch(() => undefined);
  return response && response.status < 500 ? response : ((await fromCache(page)) ?? fresh);
}

const on = (type: string, handle: (event: WorkerEvent) => void) =>
  addEventListener(type, handle as EventListener);

on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(dropOlder()));
on("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.replace(/index\.html$/, "");
  if (request.mode === "navigate" && path === page.pathname) event.respondWith(openPage(request));
  else if (kept.has(request.url)) {
    event.respondWith(fromCache(request.url).then((response) => response ?? fetch(request)));
  }
});
