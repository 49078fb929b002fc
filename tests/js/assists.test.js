import assert from "node:assert/strict";
import { test } from "node:test";
import { Finisher, PACE_MS } from "../../frontend/static/js/play/assists/finisher.js";
import { Redo } from "../../frontend/static/js/play/assists/redo.js";
import { Session } from "../../frontend/static/js/play/session/session.js";
import { draw, FakeServer, FakeTransport } from "./fakes.js";

function sit(view, options) {
  const server = new FakeServer(view);
  const transport = new FakeTransport(server, options);
  const session = new Session(transport);
  const [redo, finisher] = [new Redo(session), new Finisher(session, (move) => session.act(move))];
  session.start();
  return { server, transport, session, redo, finisher };
}

test("redo makes each undone action again, in order", () => {
  const { session, server, redo } = sit(draw(["9S", "2 | 8S", "3D", "KS AD"], 10), { instant: true });
  const actions = [["move", 1, 0, 1], ["move", 3, 1, 1], ["move", 1, 2, 2], ["deal"]];
  for (const action of actions) assert.ok(session.act(action));
  assert.equal(redo.action, null);
  for (const _ of actions) session.act(["undo"]);
  while (redo.action) session.act(redo.action);
  assert.deepEqual(server.log.slice(8), actions);
});

test("redo works with no connection, brings back a finished run, and is gone after another move", () => {
  const { session, transport, redo } = sit(draw(["KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", "2S AS", "3H"]));
  transport.cut();
  session.act(["move", 1, 0, 2]);
  session.act(["undo"]);
  assert.deepEqual(redo.action, ["move", 1, 0, 2]);
  session.act(["move", 1, 2, 2]);
  assert.equal(redo.action, null);
  session.act(["undo"]);
  assert.deepEqual(redo.action, ["move", 1, 2, 2]);
});

const ENDING = {
  ...draw(["KS QS JS TS 9S", "8S 7S", "6S 5S", "4S 3S", "2S AS", "", "", "", "", ""]),
  runs: [..."SSSSSSS"],
};

async function offered(t) {
  const me = sit(ENDING);
  await new Promise((resolve) => {
    me.finisher.onChange = () => me.finisher.line.length && resolve();
  });
  t.mock.timers.enable({ apis: ["setTimeout"] });
  return { ...me, wait: () => t.mock.timers.tick(PACE_MS) };
}

test("finishing waits to be asked, then for each acknowledgement and for a lost connection", async (t) => {
  const { finisher, session, server, transport, wait } = await offered(t);
  wait();
  assert.equal(session.position.seq, 0);
  finisher.start();
  wait();
  wait();
  assert.equal(session.position.seq, 1);
  transport.cut();
  wait();
  assert.equal(session.position.seq, 1);
  transport.connect();
  for (let move = 1; move <= 4; move += 1) {
    transport.deliver();
    assert.equal(server.log.length, move);
    wait();
  }
  assert.deepEqual([server.state.status, finisher.running], ["won", false]);
});

test("an undo takes the game back from the finisher", async (t) => {
  const { finisher, session, server, transport, wait } = await offered(t);
  finisher.start();
  wait();
  session.act(["undo"]);
  transport.deliver();
  wait();
  transport.deliver();
  assert.deepEqual([finisher.running, server.log.length], [false, 2]);
});
