/** One game as this page knows it: the server's last word, and the actions that it has yet to acknowledge. */

import { refusal } from "../rules.js";
import { canUndo, matches, positionOf, predict } from "./prediction.js";
import { Connection } from "./socket-transport.js";

/**
 * @typedef {import("../rules.js").Action} Action
 * @typedef {import("./prediction.js").Position} Position
 * @typedef {import("./socket-transport.js").Message} Message
 * @typedef {object} Events
 * @property {[]} change Anything about the position or the connection.
 * @property {[before: Position, action: Action, after: Position]} confirmed
 * @property {[code: string]} refused The code is "overruled" when the server's state has replaced unsent actions.
 * @property {[reply: Message]} hints
 * @property {[]} barred
 */

export class Session {
  /** The last state that the server sent, and when. @type {any} */
  state = null;
  heardAt = 0;
  /** The position to show, which is ahead of `state` by the pending actions. @type {Position | null} */
  position = null;
  /** @type {Action[]} */
  pending = [];
  offline = false;
  /** @type {Position | null} */
  #confirmed = null;
  /** @type {[keyof Events, Function][]} */
  #listeners = [];

  /** @param {string} path @param {number} startsAt */
  constructor(path, startsAt) {
    /** @type {import("./socket-transport.js").Listener} */
    const listener = {
      opened: (state) => this.#resume(state),
      replied: (command, reply) => this.#hear(command, reply),
      barred: () => this.#tell("barred"),
      lost: () => {
        this.offline = true;
        this.#tell("change");
      },
    };
    this.connection = new Connection(path, listener, startsAt);
  }

  /** @template {keyof Events} Name @param {Name} name @param {(...values: Events[Name]) => void} listener */
  on(name, listener) {
    this.#listeners.push([name, listener]);
  }

  /** Whether the game has ended and the server has stored that. */
  get ended() {
    return Boolean(this.state) && this.state.status !== "playing";
  }

  /** Make an action at once, and send it when possible. @param {Action} action @returns {boolean} Whether it was made. */
  act(action) {
    const { position } = this;
    if (!position) return false;
    const code = this.#objection(position, action);
    if (code) {
      this.#tell("refused", code);
      return false;
    }
    this.pending.push(action);
    this.#send(action, position.seq);
    this.#update();
    return true;
  }

  /** @param {Position} position @param {Action} action */
  #objection(position, action) {
    if (position.status !== "playing") return "game_over";
    if (action[0] === "undo") return canUndo(position) ? null : "nothing_to_undo";
    if (action[0] === "resign") return null;
    return position.blind ? "undoing" : refusal(position.view, action);
  }

  /** @param {Action} action @param {number} seq */
  #send([type, from, to, count], seq) {
    this.connection.send({ type, seq, from, to, count });
  }

  /** @param {Message} command @param {Message} reply */
  #hear(command, reply) {
    const confirmed = /** @type {Position} */ (this.#confirmed);
    if (reply.type === "hints") this.#tell("hints", reply);
    else if (reply.type === "pong") {
      if (reply.seq > confirmed.seq) this.connection.reopen();
    } else if (reply.type === "state") this.#acknowledge(confirmed, reply);
    else if (command.type === "hint") this.#tell("refused", reply.code);
    else if (["unavailable", "too_fast"].includes(reply.code)) this.connection.retry();
    else if (reply.code === "stale") this.connection.reopen();
    else {
      // Commands sent ahead of this one are void too, and a new socket is the surest way to be rid of their replies.
      this.pending = [];
      this.connection.reopen();
      this.#update();
      this.#tell("refused", reply.code);
    }
  }

  /** @param {Position} before @param {any} state */
  #acknowledge(before, state) {
    const action = /** @type {Action} */ (this.pending.shift());
    const after = this.#accept(state, predict(before, action).before);
    this.#tell("confirmed", before, action, after);
    this.#update();
  }

  /** Find how many pending actions the server took before the line broke, and send the others again. @param {any} state */
  #resume(state) {
    const [{ pending }, before] = [this, this.#confirmed];
    const taken = state.seq - (before?.seq ?? 0);
    const expected = before && taken >= 0 && pending.slice(0, taken).reduce(predict, before);
    const agreed = expected && matches(expected, positionOf(state, null));
    this.pending = agreed ? pending.slice(taken) : [];
    this.offline = false;
    const after = this.#accept(state, agreed && taken <= 1 ? expected.before : null);
    if (agreed && taken === 1) this.#tell("confirmed", before, pending[0], after);
    for (const [index, action] of this.pending.entries()) this.#send(action, state.seq + index);
    this.#update();
    if (pending.length && !agreed) this.#tell("refused", "overruled");
  }

  /** @param {any} state @param {Position | null} before */
  #accept(state, before) {
    [this.state, this.heardAt, this.#confirmed] = [state, Date.now(), positionOf(state, before)];
    if (this.ended) {
      this.pending = [];
      this.connection.stop();
    }
    return this.#confirmed;
  }

  #update() {
    this.position = this.#confirmed && this.pending.reduce(predict, this.#confirmed);
    this.#tell("change");
  }

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} values */
  #tell(name, ...values) {
    for (const [wanted, listener] of this.#listeners) if (wanted === name) listener(...values);
  }
}
