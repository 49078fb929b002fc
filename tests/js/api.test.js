import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

const [TOURNAMENT, START] = ["/t/cup/", "/api/tournaments/cup/start"];
const stored = new Map();
const storage = { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) };
Object.defineProperty(globalThis, "sessionStorage", { value: storage });
// A device that knows it is offline does not try again by itself.
Object.defineProperty(globalThis, "navigator", { value: { onLine: false } });
globalThis.window = globalThis;
globalThis.document = { cookie: "csrftoken=x", querySelector: () => null };
let loads = 0;

/** Load a page in the same tab. It gets a fresh copy of the module. */
function open(pathname) {
  globalThis.location = { pathname };
  return import(`../../frontend/static/js/shared/api.js?${loads++}`);
}

/** The key that is sent when this page starts a round and gets no reply. */
async function keyFrom(pathname) {
  const { post } = await open(pathname);
  let key;
  globalThis.fetch = async (_, { headers }) => {
    key = headers["Idempotency-Key"];
    throw new TypeError("lost");
  };
  await assert.rejects(post(START), { code: "offline" });
  return key;
}

beforeEach(() => stored.clear());

test("an unanswered POST keeps its key through a reload and a look at another page", async () => {
  for (const page of [TOURNAMENT, "/games/first/"]) {
    const key = await keyFrom(page);
    assert.equal(await keyFrom(page), key);
    await open("/");
    assert.equal(await keyFrom(page), key);
  }
});

test("after another game, the same POST is a new request", async () => {
  const first = await keyFrom(TOURNAMENT);
  await open("/games/first/");
  const second = await keyFrom(TOURNAMENT);
  assert.notEqual(second, first);
  assert.notEqual(await keyFrom("/games/second/"), second);
});
