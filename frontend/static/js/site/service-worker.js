// Shows the offline page when a page cannot be reached. Nothing else is kept: a game is only ever the server's.
// The view that serves this file sets `self.offline` first, so a new release or language makes a new worker.

/** @type {any} */
const worker = self;
/** @type {{cache: string, page: string, files: string[]}} */
const offline = worker.offline;

async function install() {
  const cache = await caches.open(offline.cache);
  await cache.addAll([offline.page, ...offline.files]);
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
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(navigate(event));
  else if (offline.files.includes(pathname)) event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
});
