// Keeps casual play, the tutorial, and a page that stands in for any other, for when the server cannot be reached.
// The view that serves this file sets `self.offline` first, so a new release makes a new worker, with a cache of its own.

/** @type {any} */
const worker = self;
/**
 * `page` and the copies in `tables`, by the path that each stands in for, are drawn for nobody.
 * `static` is this release's folder, and `files` is by language.
 * @type {{cache: string, page: string, tables: Record<string, string>, play: string, static: string,
 *   files: Record<string, string[]>}}
 */
const offline = worker.offline;
const FILES = new Set(Object.values(offline.files).flat());
/** A kept table is as good as the server's, unless the language has changed. */
const PLAY_PATIENCE_MS = 1500;
const PAGE_PATIENCE_MS = 4000;
const LANGUAGE_PREFIX = new RegExp(`^/(${Object.keys(offline.files).join("|")})(?=/)`);
const SUIT_PAGE = /^\/play\/(1-suit|[24]-suits)\/$/;

/** @param {Response} page */
const isOfThisRelease = async (page) => page.ok && (await page.clone().text()).includes(offline.static);

/** During an upgrade, the server that answers may be of another release. @param {string} path */
async function fetchPage(path) {
  const page = await fetch(path);
  if (!(await isOfThisRelease(page))) throw new Error(`${path} is not this release's page`);
  return page;
}

/** Keep the pages in one language only, which spares a player the fonts of the others. @param {string} path */
async function keep(path) {
  const page = await fetchPage(path);
  const language = page.headers.get("Content-Language") ?? "";
  const copies = Object.values(offline.tables);
  const tables = await Promise.all(copies.map((copy) => fetchPage(`/${language}${copy}`)));
  const cache = await caches.open(offline.cache);
  await cache.addAll(offline.files[language]);
  // Last, so that a page is never kept without its files.
  await Promise.all(copies.map((copy, at) => cache.put(copy, tables[at])));
  await cache.put(offline.page, page);
}

/** Changes of language are made one at a time, so that the last one stays. */
let following = Promise.resolve();

/** If it fails, the next page asks again. @param {string | null} language That of a page which has just opened. */
function follow(language) {
  const change = async () => {
    const page = await kept(offline.page);
    if (language && page?.headers.get("Content-Language") !== language) await keep(`/${language}${offline.page}`);
  };
  following = following.then(change).catch(() => {});
  return following;
}

/** If this fails, the last release's worker and pages stay, and the browser tries again later. */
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
  return caches.match(path, { cacheName: offline.cache, ignoreVary: true }).catch(() => undefined);
}

/** @template T @param {Promise<T>} answer @param {number} ms @returns {Promise<T | undefined>} Nothing if it fails or is late. */
const within = (answer, ms) =>
  Promise.race([answer.catch(() => undefined), new Promise((resolve) => setTimeout(resolve, ms))]);

/** @param {any} event */
async function navigate(event) {
  const { request } = event;
  const { pathname } = new URL(request.url);
  /** @type {Promise<Response>} */
  const answer = (async () => (await event.preloadResponse) ?? fetch(request))();
  event.waitUntil(answer.catch(() => {}));
  const plain = pathname.replace(LANGUAGE_PREFIX, "");
  // The installed app opens at the home page, and comes from none of our others.
  const launched = plain === "/" && !request.referrer.startsWith(location.origin);
  const copy = offline.tables[launched || SUIT_PAGE.test(plain) ? offline.play : plain];
  const table = copy && (await kept(copy));

  if (table && launched) {
    const page = await within(answer, PAGE_PATIENCE_MS);
    return page && page.status < 500 ? page : Response.redirect(offline.play);
  }
  if (table) {
    // A newer release's page waits for its own worker, since none of its files is kept yet.
    const usable = answer.then(async (page) => ((await isOfThisRelease(page)) ? page : undefined));
    event.waitUntil(usable.then((page) => page && follow(page.headers.get("Content-Language"))).catch(() => {}));
    // At any other address, the server's page may differ from the kept one.
    return (await within(usable, pathname in offline.tables ? PLAY_PATIENCE_MS : PAGE_PATIENCE_MS)) ?? table;
  }
  const page = await answer.catch(() => undefined);
  // These two come from a proxy whose server is away.
  if (page && ![502, 504].includes(page.status)) return page;
  return (await kept(offline.page)) ?? page ?? Response.error();
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(follow(event.data.language)));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(navigate(event));
  else if (FILES.has(pathname)) event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
});
