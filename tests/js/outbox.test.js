import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

const HOUR_MS = 3600_000;
/** The deals that the server has, and the ids of the games that it was sent. */
const server = { deals: ["known"], sent: [] };

globalThis.window = globalThis;
globalThis.navigator ??= {};
globalThis.document = { cookie: "csrftoken=x", querySelector: () => null };
globalThis.fetch = async (path, { body }) => {
  if (path === "/api/me/statistics") return Response.json({ suits: {} });
  const { id, deal } = JSON.parse(body);
  server.sent.push(id);
  return server.deals.includes(deal)
    ? Response.json({ game: id })
    : Response.json({ code: "not_found" }, { status: 404 });
};
let now = Date.UTC(2030, 0);
mock.method(Date, "now", () => now);

const { addFinished, sendFinished, waiting } = await import("../../frontend/static/js/casual/outbox.js");
const { readList } = await import("../../frontend/static/js/casual/storage.js");

const finish = (id, deal) => addFinished({ suits: 1, won: true, body: { id, deal } });
const waitingIds = () => waiting().map(({ body }) => body.id);

beforeEach(() => {
  server.sent = [];
});

test("a game on a deal that the server lacks holds nothing up, and is sent once the deal is back", async () => {
  finish("first", "lost");
  finish("second", "known");
  await sendFinished();
  await sendFinished();
  assert.deepEqual([server.sent, waitingIds()], [["first", "second"], ["first"]]);
  server.deals.push("lost");
  now += 2 * HOUR_MS;
  await sendFinished();
  assert.deepEqual([server.sent, waitingIds(), readList("rejected")], [["first", "second", "first"], [], []]);
});

test("after thirty days it is given up, and the player is told", async () => {
  finish("third", "gone");
  for (const days of [0, 29]) {
    now += days * 24 * HOUR_MS;
    await sendFinished();
    assert.deepEqual([waitingIds(), readList("rejected")], [["third"], []]);
  }
  now += 24 * HOUR_MS;
  await sendFinished();
  assert.deepEqual([waitingIds(), readList("rejected")], [[], ["third"]]);
});
