import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "../../frontend/static/js/play/session/session.js";
import { draw, FakeServer, FakeTransport } from "./fakes.js";

const [MOVE, OTHER, DEAL, UNDO] = [["move", 1, 0, 1], ["move", 3, 2, 1], ["deal"], ["undo"]];

const newServer = () => new FakeServer(draw(["8S", "1 | 7S", "5H", "KS 4H"], 20));

function open(server = newServer(), options = {}) {
  const transport = new FakeTransport(server, options);
  const session = new Session(transport);
  const events = { refused: [], hints: [] };
  for (const name of Object.keys(events)) session.on(name, (value) => events[name].push(value));
  session.start();
  const play = (...actions) => actions.map((action) => session.act(action));
  return { server, transport, session, play, ...events };
}

const column = (session, index) => session.position.view.columns[index].up.join(" ");

test("a move shows at once, and the card that it turns shows when it is confirmed", () => {
  const { session, transport, server } = open();
  session.act(MOVE);
  assert.deepEqual([column(session, 0), column(session, 1), server.log], ["8S 7S", "??", []]);
  transport.deliver();
  assert.deepEqual([column(session, 1), session.pending, server.log], ["2D", [], [MOVE]]);
});

test("an action that the rules refuse is never sent", () => {
  const { play, transport, refused } = open();
  assert.deepEqual(play(["move", 0, 1, 1], UNDO), [false, false]);
  assert.deepEqual([refused, transport.queue], [["does_not_fit", "nothing_to_undo"], []]);
});

for (const taken of [0, 1, 2, 3, 4]) {
  test(`each action is made once when the connection breaks after ${taken} of 4`, () => {
    const { play, transport, server, session, refused } = open();
    play(MOVE, OTHER, UNDO, DEAL);
    transport.cut(taken);
    assert.equal(session.offline, true);
    transport.connect();
    transport.deliver();
    assert.deepEqual([server.log, refused, session.offline], [[MOVE, OTHER, UNDO, DEAL], [], false]);
    assert.deepEqual(session.position.view, server.position.view);
  });
}

test("unsent actions give way to what was played elsewhere", () => {
  const { session, transport, server, refused } = open();
  session.act(MOVE);
  server.play(DEAL);
  transport.deliver();
  transport.connect();
  transport.deliver();
  assert.deepEqual([server.log, refused], [[DEAL], ["overruled"]]);
  assert.deepEqual(session.position.view, server.position.view);
});

test("a refusal takes back that action and those sent after it", () => {
  const { play, session, transport, server, refused } = open();
  play(MOVE, OTHER);
  transport.listener.replied(transport.queue[0], { type: "refused", code: "ranked_unfinished" });
  assert.deepEqual([session.position.view, refused], [server.position.view, ["ranked_unfinished"]]);
  assert.deepEqual(transport.queue, []);
});

test("a game has ended only once that is confirmed", () => {
  const { session, transport } = open();
  session.act(["resign"]);
  assert.deepEqual([session.position.status, session.ended, transport.closed], ["resigned", false, false]);
  transport.deliver();
  assert.deepEqual([session.ended, transport.closed, session.act(DEAL)], [true, true, false]);
});

test("a hint is asked for once, and again if its connection breaks", () => {
  const { session, transport, hints } = open();
  session.requestHint();
  session.requestHint();
  assert.equal(transport.queue.length, 1);
  transport.cut();
  transport.connect();
  transport.deliver();
  assert.deepEqual([hints.length, session.awaitedHint, session.state.hints], [1, null, 1]);
});

test("a hint for a position that has been left is not shown", () => {
  const { session, transport, hints } = open();
  session.requestHint();
  session.act(MOVE);
  session.requestHint();
  transport.deliver();
  assert.deepEqual([hints.length, hints[0].seq], [1, 1]);
});

test("a transport may answer at once", () => {
  const { play, session, server, hints } = open(newServer(), { instant: true });
  play(MOVE, DEAL, UNDO);
  session.requestHint();
  assert.deepEqual([server.log, session.pending, hints.length], [[MOVE, DEAL, UNDO], [], 1]);
  assert.equal(column(session, 1), "2D");
});
