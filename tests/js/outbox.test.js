import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

const DAY_MS = 24 * 3600_000;
const [MEERA, KABIR, GUEST] = ["Meera", "Kabir", "Guest"].map((name) => ({ id: `#${name}`, name, merged: [] }));
/** `refusals` is by a game's id, `tried` has the ids that were sent, and `stored` says whose each became. */
let server;

function answer(path, body) {
  if (path === "/api/me/statistics") return Response.json({ suits: {} });
  if (path === "/api/casual/owner") return Response.json({ owner: server.player });
  const { id, owner } = JSON.parse(body);
  server.tried.push(id);
  const [status, code] = server.refusals[id] ?? [];
  if (code) return Response.json({ code }, { status });
  server.player ??= GUEST;
  assert.equal(owner ?? server.player.id, server.player.id);
  server.stored[id] = server.player.name;
  return Response.json({ game: id });
}

const stored = {};
for (const [name, value] of Object.entries({
  getItem: (key) => stored[key] ?? null,
  setItem: (key, text) => Object.assign(stored, { [key]: text }),
  removeItem: (key) => delete stored[key],
})) {
  Object.defineProperty(stored, name, { value });
}
Object.defineProperty(globalThis, "localStorage", { value: stored });
globalThis.window = globalThis;
globalThis.navigator ??= {};
globalThis.document = { cookie: "csrftoken=x", querySelector: () => null };
globalThis.fetch = async (path, { body }) => answer(path, body);
let now = Date.UTC(2030, 0);
mock.method(Date, "now", () => now);
/** The retries that were asked for. None runs by itself. */
const timers = mock.method(globalThis, "setTimeout", () => 0).mock;

const { addFinished, sendFinished, tally, waiting } = await import("../../frontend/static/js/casual/outbox.js");
const { currentOwner, leave } = await import("../../frontend/static/js/casual/owners.js");
const { currentGame } = await import("../../frontend/static/js/casual/saved.js");
const { read, readList, save } = await import("../../frontend/static/js/casual/storage.js");

const finish = (id) => addFinished({ suits: 1, won: true, owner: currentOwner(), body: { id, actions: [["deal"]] } });
const begin = (id) => save("game", { id, owner: currentOwner(), status: "playing", actions: [["deal"]] });
const markSignIn = (mark) => Object.assign(document, { cookie: `csrftoken=x; spiderhub_sign_in=${mark}` });
const waitingIds = () => waiting().map(({ body }) => body.id);

/** Open the casual page as this player. */
function visitAs(player) {
  server.player = player;
  return sendFinished(true);
}

beforeEach(() => {
  server = { player: MEERA, refusals: {}, tried: [], stored: {} };
  for (const key of Object.keys(stored)) delete stored[key];
  markSignIn("");
  timers.resetCalls();
});

for (const refusal of [
  [400, "bad_request"],
  [400, "malformed"],
  [403, "csrf"],
  [413, "too_large"],
  [429, "too_fast"],
  [500, "server_error"],
]) {
  test(`a game that meets ${refusal[1]} holds nothing up, and is tried until it is stored`, async () => {
    const id = refusal[1];
    server.refusals[id] = refusal;
    for (const each of [id, "next"]) finish(each);
    await sendFinished();
    assert.deepEqual([server.stored, waitingIds(), timers.callCount()], [{ next: "Meera" }, [id], 1]);
    server.refusals = {};
    await sendFinished();
    assert.deepEqual([server.stored[id], waitingIds(), readList("rejected")], ["Meera", [], []]);
  });
}

test("the game on the table keeps its receipt when an older one is sent after it", async () => {
  server.refusals.older = [429, "too_fast"];
  for (const id of ["older", "shown"]) finish(id);
  save("game", { id: "shown", status: "won" });
  await sendFinished();
  server.refusals = {};
  await sendFinished();
  assert.deepEqual([waitingIds(), read("sent")], [[], { id: "shown", game: "shown" }]);
});

test("however many games are stuck, a later one has its turn", async () => {
  for (const id of "abcde") {
    server.refusals[id] = [400, "bad_request"];
    finish(id);
  }
  finish("last");
  await sendFinished();
  assert.deepEqual(server.tried, [..."abc"]);
  await sendFinished();
  assert.deepEqual(server.stored, { last: "Meera" });
});

test("a game on a deal that the server lacks is tried hourly, for as long as it takes", async () => {
  server.refusals.first = [404, "not_found"];
  for (const id of ["first", "second"]) finish(id);
  await sendFinished();
  await sendFinished();
  assert.deepEqual(server.tried, ["first", "second"]);
  now += 100 * DAY_MS;
  await sendFinished();
  assert.deepEqual([server.tried.length, waitingIds()], [3, ["first"]]);
  server.refusals = {};
  now += DAY_MS;
  await sendFinished();
  assert.deepEqual([server.stored.first, waitingIds(), readList("rejected")], ["Meera", [], []]);
});

test("a bad log ends the tries, is reported, and stays on the device", async () => {
  server.refusals.bad = [400, "bad_log"];
  finish("bad");
  await sendFinished();
  await sendFinished();
  assert.deepEqual([server.tried, waitingIds(), readList("rejected")], [["bad"], [], ["bad"]]);
  assert.deepEqual(read("refused.bad").body.actions, [["deal"]]);
});

for (const [way, end] of Object.entries({ "logs out": () => leave("Meera", false), "loses her session": () => {} })) {
  test(`a player who ${way} keeps her games, finished or not, even through a rename`, async () => {
    await visitAs(MEERA);
    finish("done");
    begin("begun");
    end();
    for (const other of [null, KABIR]) {
      await visitAs(other);
      assert.deepEqual([server.tried, currentGame(), tally(1).played], [[], null, 0]);
    }
    begin("his");
    await visitAs({ ...MEERA, name: "Mira" });
    assert.deepEqual([server.stored, read("game").id], [{ done: "Mira" }, "begun"]);
    await visitAs(KABIR);
    assert.equal(read("game").id, "his");
  });
}

test("a game begun after a logout is the visitor's, though the server named the player while the logout was on its way", async () => {
  markSignIn("before");
  leave("Meera", false);
  await visitAs(MEERA);
  markSignIn("after");
  begin("begun");
  await visitAs(null);
  assert.deepEqual([read("game")?.id, read("game")?.owner], ["begun", undefined]);
});

test("a player is still known offline after the browser was closed", async () => {
  markSignIn("before");
  await visitAs(MEERA);
  markSignIn("");
  assert.equal(currentOwner(), MEERA.id);
});

test("a guest's games go to the account that the guest was merged into, and to no other", async () => {
  await visitAs(GUEST);
  finish("done");
  begin("begun");
  await visitAs(KABIR);
  await visitAs({ ...MEERA, merged: [GUEST.id] });
  assert.deepEqual([server.stored, read("game").id, read("game").owner], [{ done: "Meera" }, "begun", MEERA.id]);
});

test("a visitor's games go to the first player that the browser becomes, and stay theirs", async () => {
  for (const id of ["one", "two"]) finish(id);
  begin("begun");
  await visitAs(null);
  assert.deepEqual([server.stored, read("game").owner], [{ one: "Guest", two: "Guest" }, GUEST.id]);
});

test("a game that an earlier release kept under a name waits for that name", async () => {
  save("finished.old", { order: 1, suits: 1, won: true, owner: "Meera", unknownSince: 1, body: { id: "old" } });
  await visitAs(KABIR);
  await visitAs(MEERA);
  assert.deepEqual(server.stored, { old: "Meera" });
});

test("deleting an account erases its games and nobody else's, and a refused deletion erases none", async () => {
  await visitAs(KABIR);
  finish("his");
  await visitAs(MEERA);
  begin("begun");
  leave("Meera", true);
  await visitAs(MEERA);
  assert.equal(read("game").id, "begun");
  finish("hers");
  leave("Meera", true);
  await visitAs(null);
  assert.deepEqual([waitingIds(), /begun|hers/.test(JSON.stringify(stored))], [["his"], false]);
});
