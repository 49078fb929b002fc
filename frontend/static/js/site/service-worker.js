// Shows the offline page when a page cannot be reached. Nothing else is kept: a game is only ever the server's.
// The view that serves this file sets `self.offline` first, so a new release makes a new worker.

/** @type {any} */
const worker = self;
/** @type {{cache: string, page: string, files: Record<string, string[]>}} `files` is by language. */
const offline = worker.offline;
const FILES = new Set(Object.values(offline.files).flat());

/** Keep the offline page in one language only, which spares a player the fonts of the others. @param {string} path */
async function keep(path) {
  const page = await fetch(path);
  if (!page.ok) throw new Error(`${path} answered ${page.status}`);
  const cache = await caches.open(offline.cache);
  await cache.addAll(offline.files[page.headers.get("Content-Language") ?? ""]);
  // Last, so that the page is never kept without its files.
  await cache.put(offline.page, page);
}

/** Changes of language are made one at a time, so that the last one stays. */
let following = Promise.resolve();

/** @param {string} language That of a page which has just opened. */
async function follow(language) {
  const page = await kept(offline.page);
  if (page?.headers.get("Content-Language") !== language) await keep(`/${language}${offline.page}`);
}

async function install() {
  await keep(offline.page);
  await worker.skipWaiting();
}

async function activate() {
  // Pages are then asked for while the worker wakes, rather than after.
  await worker.registration.navigationPreload?.enable();
  for (const name of await caches.keys()) {
    if (name !== offline.cache) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} path */
function kept(path) {
  return caches.match(path, { cacheName: offline.cache, ignoreVary: true });
}

/** @param {{request: Request, preloadResponse?: Promise<Response | undefined>}} event */
async function navigate({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await kept(offline.page)) ?? Response.error();
  }
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) => {
  // If it fails, the next page asks again.
  following = following.then(() => follow(event.data.language)).catch(() => {});
  event.waitUntil(following);
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(navigate(event));
  else if (FILES.has(pathname)) event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
});
