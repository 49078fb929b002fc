/** Tables drawn as text, and a transport whose every delivery a test makes by hand. */

import { positionOf, predict } from "../../frontend/static/js/play/session/prediction.js";

/** A view from columns such as "2 | 8S 7S" (the number face down | face up). The other columns hold a king. */
export function draw(columns, stock = 0) {
  const drawn = [...columns, ...Array(10 - columns.length).fill("KC")].map((text) => {
    const [up, down = 0] = text.split("|").reverse();
    return { down: Number(down), up: up.split(" ").filter(Boolean) };
  });
  return { columns: drawn, stock, runs: [] };
}

/** A game at the far end of a transport. Every card that turns up is the two of diamonds. */
export class FakeServer {
  log = [];
  hints = new Set();

  constructor(view) {
    this.position = positionOf({ ...view, status: "playing", seq: 0, moves: 0, undos: 0 }, null);
  }

  get state() {
    const { view, status, seq, moves, undos } = this.position;
    return { type: "state", ...view, status, seq, moves, undos, hints: this.hints.size };
  }

  play(action) {
    const next = predict(this.position, action);
    this.position = { ...next, view: JSON.parse(JSON.stringify(next.view).replaceAll("??", "2D")) };
    this.log.push(action);
    return this.state;
  }

  expire() {
    this.position = { ...this.position, status: "expired" };
  }

  answer({ type, seq, from, to, count }) {
    const { position } = this;
    if (position.status !== "playing") return { type: "refused", code: "game_over" };
    if (type === "hint") {
      return { type: "hints", seq: position.seq, actions: [["deal"]], count: this.hints.add(position.seq).size };
    }
    if (seq !== position.seq) return { type: "refused", code: "stale" };
    return this.play(type === "move" ? [type, from, to, count] : [type]);
  }
}

/** Web storage, in which the items are the only enumerable properties. */
export class FakeStorage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

export class FakeTransport {
  connected = false;
  closed = false;
  /** Commands that have been sent and have yet to arrive. */
  queue = [];

  /** With `instant` it answers before `send` returns, as a game run in the page would. */
  constructor(server, { instant = false } = {}) {
    Object.assign(this, { server, instant });
  }

  open(listener) {
    this.listener = listener;
    this.connect();
  }

  send(command) {
    if (this.connected) this.queue.push(command);
    if (this.instant) this.deliver();
  }

  reopen() {
    [this.connected, this.queue] = [false, []];
  }

  retry() {
    this.reopen();
    this.listener.lost();
  }

  close() {
    this.reopen();
    this.closed = true;
  }

  connect() {
    this.connected = true;
    this.listener.opened(this.server.state);
  }

  deliver() {
    while (this.queue.length) {
      const command = this.queue.shift();
      this.listener.replied(command, this.server.answer(command));
    }
  }

  /** Break the connection once the server has taken `count` commands, whose replies are lost. */
  cut(count = 0) {
    for (const command of this.queue.slice(0, count)) this.server.answer(command);
    this.retry();
  }
}
