import assert from "node:assert/strict";
import { test } from "node:test";
import { GameStore } from "../../frontend/static/js/play/session/game-store.js";
import { Session } from "../../frontend/static/js/play/session/session.js";
import { draw, FakeServer, FakeStorage, FakeTransport } from "./fakes.js";

const [MOVE, OTHER, DEAL, UNDO] = [["move", 1, 0, 1], ["move", 3, 2, 1], ["deal"], ["undo"]];

const newServer = () => new FakeServer(draw(["8S", "1 | 7S", "5H", "KS 4H"], 20));

function open(server = newServer(), options = {}) {
  const transport = new FakeTransport(server, options);
  const session = new Session(transport, options.browser && new GameStore("game", options.browser));
  const events = { refused: [], hints: [], dropped: [] };
  for (const name of Object.keys(events))
    session.on(name, (...values) => events[name].push(values.length > 1 ? values : values[0]));
  session.start();
  const play = (...actions) => actions.map((action) => session.act(action));
  return { server, transport, session, play, ...events };
}

const newBrowser = () => ({ localStorage: new FakeStorage(), sessionStorage: new FakeStorage() });

/** A page that has made these actions with no connection. */
function offline(server, browser, ...actions) {
  const page = open(server, { browser });
  page.transport.cut();
  page.play(...actions);
  return page;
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
    const { play, transport, server, session, dropped } = open();
    play(MOVE, OTHER, UNDO, DEAL);
    transport.cut(taken);
    assert.equal(session.offline, true);
    transport.connect();
    transport.deliver();
    assert.deepEqual([server.log, dropped, session.offline], [[MOVE, OTHER, UNDO, DEAL], [], false]);
    assert.deepEqual(session.position.view, server.position.view);
  });
}

test("unsent actions give way to what was played elsewhere", () => {
  const { session, transport, server, dropped } = open();
  session.act(MOVE);
  server.play(DEAL);
  transport.deliver();
  transport.connect();
  transport.deliver();
  assert.deepEqual([server.log, dropped], [[DEAL], [[1, "elsewhere"]]]);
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

test("a hint that was counted before a reload is not counted again", () => {
  const server = newServer();
  for (const _ of ["before", "after"]) {
    const { session } = open(server, { instant: true });
    session.requestHint();
    assert.equal(session.state.hints, 1);
  }
});

for (const taken of [0, 1, 3, 4]) {
  test(`a page that closed with ${taken} of 4 actions delivered has the others sent by the next`, () => {
    const [server, browser] = [newServer(), newBrowser()];
    const first = open(server, { browser });
    first.play(MOVE, OTHER, UNDO, DEAL);
    first.transport.cut(taken);
    const { dropped } = open(server, { browser, instant: true });
    assert.deepEqual([server.log, dropped], [[MOVE, OTHER, UNDO, DEAL], []]);
    assert.deepEqual(Object.keys(browser.localStorage), []);
  });
}

test("unsent actions outlast any number of reloads, and an undo among them is drawn in a new tab", () => {
  const [server, browser] = [newServer(), newBrowser()];
  const first = open(server, { browser, instant: true });
  first.play(MOVE);
  first.transport.cut();
  first.play(UNDO, OTHER);
  for (const _ of [1, 2, 3]) {
    const { session } = open(server, { browser: { ...browser, sessionStorage: new FakeStorage() } });
    assert.deepEqual([session.position.view, session.pending], [first.session.position.view, [UNDO, OTHER]]);
  }
  assert.equal(Object.keys(browser.localStorage).length, 1);
});

test("actions that reach a closed deal are reported, whether the page stayed open or not", () => {
  const [server, browser] = [newServer(), newBrowser()];
  const first = offline(server, browser, MOVE, OTHER);
  server.expire();
  assert.deepEqual(open(server, { browser }).dropped, [[2, "expired"]]);
  assert.deepEqual(open(server, { browser }).dropped, []);
  first.transport.connect();
  assert.deepEqual([first.dropped, first.session.position.status], [[[2, "expired"]], "expired"]);
});

test("an action that crosses the close on its way is reported", () => {
  const { play, server, transport, dropped } = open();
  play(MOVE);
  server.expire();
  transport.deliver();
  transport.connect();
  assert.deepEqual(dropped, [[1, "expired"]]);
});

test("an idle tab leaves another tab's unsent actions alone", () => {
  const [server, browser] = [newServer(), newBrowser()];
  const idle = open(server, { browser });
  offline(server, browser, MOVE);
  idle.transport.cut();
  idle.transport.connect();
  open(server, { browser, instant: true });
  assert.deepEqual(server.log, [MOVE]);
});

test("of two tabs that went different ways offline, the later counts and the other is reported", () => {
  const [server, browser] = [newServer(), newBrowser()];
  const later = offline(server, browser);
  offline(server, browser, MOVE, DEAL);
  const [[key, text]] = Object.entries(browser.localStorage);
  browser.localStorage.setItem(key, JSON.stringify({ ...JSON.parse(text), savedAt: 1 }));
  later.play(OTHER);
  const { dropped } = open(server, { browser, instant: true });
  assert.deepEqual([server.log, dropped], [[OTHER], [[2, "elsewhere"]]]);
});

test("actions that a new tab has sent for one that is still open are made once", () => {
  const [server, browser] = [newServer(), newBrowser()];
  const first = offline(server, browser, MOVE);
  open(server, { browser, instant: true });
  first.play(OTHER);
  first.transport.connect();
  first.transport.deliver();
  assert.deepEqual([server.log, first.dropped], [[MOVE, OTHER], []]);
});

test("with storage blocked, play goes on and the session says that its actions would not last", () => {
  const blocked = {
    get localStorage() {
      throw new DOMException("Access is denied", "SecurityError");
    },
  };
  const { session, transport, server } = offline(newServer(), blocked, MOVE);
  session.saveHistory();
  assert.equal(session.durable, false);
  transport.connect();
  transport.deliver();
  assert.deepEqual(server.log, [MOVE]);
  assert.equal(offline(newServer(), newBrowser(), MOVE).session.durable, true);
});

test("the first version of the stored form opens, and a damaged or later one is passed over", () => {
  const stored = { version: 1, savedAt: 1, seq: 0, moves: 0, undos: 0, actions: [MOVE] };
  stored.views = [newServer().position.view];
  const changes = [{ version: 2 }, { views: [] }, { views: [{}] }, { actions: [["move", 1, 10, 1]] }, { seq: "0" }];
  const bad = ["", "null", "{", ...changes.map((change) => JSON.stringify({ ...stored, ...change }))];
  for (const text of [JSON.stringify(stored), ...bad]) {
    const [server, browser] = [newServer(), newBrowser()];
    browser.localStorage.setItem("spiderhub.unsent.game.tab", text);
    open(server, { browser, instant: true });
    assert.deepEqual(server.log, bad.includes(text) ? [] : [MOVE], text);
  }
});

test("offline after a reload, an undo takes the cards back if this tab saw them, and is refused if not", () => {
  const [server, browser] = [newServer(), newBrowser()];
  const opening = server.position.view;
  const first = open(server, { browser, instant: true });
  first.play(MOVE, OTHER);
  first.session.saveHistory();
  assert.deepEqual(offline(server, browser, UNDO, UNDO).session.position.view, opening);
  const stranger = offline(server, newBrowser(), UNDO);
  assert.deepEqual([stranger.refused, stranger.session.position.moves], [["undo_offline"], 2]);
});

/** A ranked game whose server says what a real one does of its strictness. */
function strictGame(facts = {}, server = newServer()) {
  const plain = Object.getOwnPropertyDescriptor(FakeServer.prototype, "state").get;
  const added = { ranked: true, strict: true, undo_peeks: false, ...facts };
  Object.defineProperty(server, "state", { get: () => ({ ...plain.call(server), ...added }) });
  const page = { ...open(server), asked: [] };
  page.session.asksFirst = true;
  page.session.on("endsStrict", (wanted) => page.asked.push(wanted));
  return page;
}

test("a peek or a hint waits for the player's word, and a slip does not", () => {
  const { session, play, asked, transport } = strictGame();
  assert.deepEqual(play(OTHER, UNDO, MOVE, UNDO, DEAL, UNDO), [true, true, true, false, true, false]);
  session.requestHint();
  assert.deepEqual([asked, transport.queue.length, session.strict], [["peek", "peek", "hint"], 4, true]);
  session.asksFirst = false;
  assert.deepEqual([play(UNDO), session.strict], [[true], false]);
  session.asksFirst = true;
  assert.deepEqual([play(UNDO), asked.length], [[true], 3]);
});

test("practice, and a game that is no longer strict, ask nothing", () => {
  for (const facts of [{ ranked: false }, { strict: false }]) {
    const { session, play, asked } = strictGame(facts);
    assert.deepEqual(play(DEAL, UNDO), [true, true]);
    session.requestHint();
    assert.deepEqual([asked, session.awaitedHint], [[], 2]);
  }
});

test("a game that must be strict sends no peek and no hint", () => {
  const { session, play, asked, refused, transport } = strictGame({ strict_required: true });
  assert.deepEqual([play(OTHER, UNDO, DEAL, UNDO), session.canUndo], [[true, true, true, false], false]);
  session.requestHint();
  assert.deepEqual([refused, asked, transport.queue.length], [["strict", "strict"], [], 3]);
});

test("with no history, the server says whether an undo peeks, and a second one waits for its word", () => {
  const played = (...actions) => {
    const server = newServer();
    for (const action of actions) server.play(action);
    return server;
  };
  const afterADeal = strictGame({ undo_peeks: true }, played(DEAL));
  assert.deepEqual([afterADeal.play(UNDO), afterADeal.asked], [[false], ["peek"]]);
  const afterASlip = strictGame({}, played(MOVE, OTHER));
  assert.deepEqual([afterASlip.play(UNDO, UNDO), afterASlip.refused], [[true, false], ["undoing"]]);
});
