/** One game as a page knows it: the last confirmed state, and the actions that have yet to be acknowledged. No DOM. */

import { now } from "../../shared/clock.js";
import { isolated } from "../../shared/isolated.js";
import { refusal } from "../rules.js";
import { canUndo, positionOf, predict, predictAll, reconcile, undoPeeks } from "./prediction.js";

/**
 * @typedef {import("../rules.js").Action} Action
 * @typedef {import("./prediction.js").Position} Position
 * @typedef {{type: string, [field: string]: any}} Message A command or a reply of the game socket in docs/api.md.
 *
 * @typedef {object} GameFacts
 * @property {"state"} type
 * @property {string} status
 * @property {number} seq
 * @property {number} moves
 * @property {number} undos
 * @property {number} hints
 * @property {boolean} ranked
 * @property {boolean} dead_end
 * @property {number} elapsed_ms The clock at the last action.
 * @property {number | null} clock_ms The clock as this was sent, or null while it is not running.
 * @property {number | null} expires_in_ms
 * @property {number | null} [hints_left] Only a server's game has this and the next three.
 * @property {boolean} [strict]
 * @property {boolean} [strict_required]
 * @property {boolean} [undo_peeks]
 * @property {string} [id] Only a casual game has this and the next two, since its session goes on to other games.
 * @property {number} [suits]
 * @property {string | null} [grade]
 * @typedef {import("../rules.js").View & GameFacts} State What the page reads of the game socket's `state`.
 *
 * @typedef {object} Transport Carries commands to whatever runs the game. It may answer at once or later.
 * @property {(listener: TransportListener) => void} open
 * @property {(command: Message) => void} send Drops the command while there is no connection.
 * @property {() => void} reopen Forgets the commands that are unanswered, and starts again with a state.
 * @property {() => void} retry The same, after a pause.
 * @property {() => void} close
 *
 * @typedef {object} TransportListener
 * @property {(state: Message) => void} opened Gets the state that each connection starts with.
 * @property {(command: Message, reply: Message) => void} replied In the order of the commands.
 * @property {() => void} lost
 * @property {() => void} forbidden This player may not open this game.
 *
 * @typedef {object} Events
 * @property {[]} change Anything about the position or the connection.
 * @property {[before: Position, action: Action, after: Position]} confirmed
 * @property {[code: string]} refused
 * @property {[count: number, cause: "elsewhere" | "expired"]} dropped Actions that were made here and cannot count.
 * @property {[reply: Message]} hints For the position that is showing.
 * @property {[]} outOfHints The position that is showing would need a hint, and none is left.
 * @property {[wanted: "peek" | "hint"]} endsStrict Held back, because it would end strictness and `asksFirst` is set.
 * @property {[]} forbidden
 */

/** Refusals that say nothing against the action, which stays pending. */
const RETRIED_CODES = ["unavailable", "too_fast", "busy"];

export class Session {
  /** The last state that was confirmed, and when. @type {State | null} */
  state = null;
  receivedAt = 0;
  /** The position to show, which is ahead of `state` by the pending actions. @type {Position | null} */
  position = null;
  /** @type {Action[]} */
  pending = [];
  offline = false;
  /** Whether the pending actions would outlast this page. */
  durable = false;
  /** The `seq` of the position for which a hint has been asked, and has yet to come. @type {number | null} */
  awaitedHint = null;
  /** Whether a ranked game's first peek or hint is held back until the player has agreed. */
  asksFirst = false;
  /** Whether a peek has been made here, which the server may not have yet. */
  #peeked = false;
  /** @type {Position | null} */
  #confirmed = null;
  /** @type {[keyof Events, Function][]} */
  #listeners = [];
  #transport;
  #store;

  /** @param {Transport} transport @param {import("./game-store.js").GameStore} [store] */
  constructor(transport, store) {
    this.#store = store;
    this.#transport = transport;
  }

  /** Call this once the listeners are on. */
  start() {
    this.#transport.open({
      opened: (state) => this.#resume(/** @type {State} */ (state)),
      replied: (command, reply) => this.#receive(command, reply),
      forbidden: () => this.#emit("forbidden"),
      lost: () => {
        this.offline = true;
        this.#emit("change");
      },
    });
  }

  /** @template {keyof Events} Name @param {Name} name @param {(...values: Events[Name]) => void} listener */
  on(name, listener) {
    this.#listeners.push([name, listener]);
  }

  /** Whether the game has ended and that has been stored. */
  get ended() {
    return this.state !== null && this.state.status !== "playing";
  }

  /** Whether this is a ranked game with no peek and no hint. */
  get strict() {
    return Boolean(this.state?.ranked && this.state.strict) && !this.state?.hints && !this.#peeked;
  }

  /** Whether there is something to undo, that the game allows. */
  get canUndo() {
    return Boolean(this.position && canUndo(this.position)) && !(this.state?.strict_required && this.#undoPeeks);
  }

  /** Null while that waits on undos that only the server can draw. @returns {boolean | null} */
  get #undoPeeks() {
    const known = undoPeeks(/** @type {Position} */ (this.position));
    return known ?? (this.pending.length ? null : Boolean(this.state?.undo_peeks));
  }

  /** Make an action at once, and send it when possible. @param {Action} action @returns {boolean} Whether it was made. */
  act(action) {
    const { position } = this;
    if (!position) return false;
    const code = this.#objection(position, action);
    if (code) {
      this.#emit("refused", code);
      return false;
    }
    if (action[0] === "undo" && this.#undoPeeks) {
      if (this.#holdsBack("peek")) return false;
      this.#peeked = true;
    }
    this.pending.push(action);
    this.#send(action, position.seq);
    this.#update();
    return true;
  }

  /** The answer is a `hints` event, unless the position changes first. */
  requestHint() {
    const { position } = this;
    if (position?.status !== "playing" || this.awaitedHint === position.seq) return;
    if (this.state?.strict_required) return this.#emit("refused", "strict");
    if (this.offline) return this.#emit("refused", "offline");
    if (this.#holdsBack("hint")) return;
    this.awaitedHint = position.seq;
    this.#transport.send({ type: "hint" });
    this.#emit("change");
  }

  /** Keep the undo history for the next page in this tab. It is too large to store at every action. */
  saveHistory() {
    if (this.#confirmed) this.#store?.saveHistory(this.#confirmed);
  }

  /** Take the state afresh. */
  refresh() {
    this.#transport.reopen();
  }

  /** @param {Position} position @param {Action} action */
  #objection(position, action) {
    if (position.status !== "playing") return "game_over";
    if (action[0] === "resign") return null;
    if (action[0] !== "undo") return position.blind ? "undoing" : refusal(position.view, action);
    if (!canUndo(position)) return "nothing_to_undo";
    if (!this.canUndo) return "strict";
    if (this.offline && !position.before) return "undo_offline";
    const guarded = this.state?.strict_required || (this.strict && this.asksFirst);
    return guarded && this.#undoPeeks === null ? "undoing" : null;
  }

  /** @param {"peek" | "hint"} wanted */
  #holdsBack(wanted) {
    const held = this.strict && this.asksFirst;
    if (held) this.#emit("endsStrict", wanted);
    return held;
  }

  /** @param {Action} action @param {number} seq */
  #send([type, from, to, count], seq) {
    this.#transport.send({ type, seq, from, to, count });
  }

  /** @param {Message} command @param {Message} reply */
  #receive(command, reply) {
    const confirmed = /** @type {Position} */ (this.#confirmed);
    if (command.type === "hint") this.#receiveHints(confirmed, reply);
    else if (reply.type === "pong") {
      if (reply.seq > confirmed.seq) this.#transport.reopen();
    } else if (reply.type === "state") this.#acknowledge(confirmed, /** @type {State} */ (reply));
    else if (RETRIED_CODES.includes(reply.code)) this.#transport.retry();
    else if (["stale", "game_over"].includes(reply.code)) this.#transport.reopen();
    else {
      // Commands sent ahead of this one are void too, and reopening is the surest way to be rid of their replies.
      this.pending = [];
      this.#update();
      this.#transport.reopen();
      this.#emit("refused", reply.code);
    }
  }

  /** Replies come in order, so this one is about the confirmed position. @param {Position} confirmed @param {Message} reply */
  #receiveHints(confirmed, reply) {
    const awaited = this.awaitedHint === confirmed.seq;
    if (awaited) this.awaitedHint = null;
    // A refusal has the counts in its state.
    const { hints = reply.count, hints_left } = reply.state ?? reply;
    if (this.state && hints !== undefined) this.state = { ...this.state, hints, hints_left };
    this.#emit("change");
    if (!awaited) return;
    if (reply.type === "hints") this.#emit("hints", reply);
    else if (reply.code === "no_hints_left") this.#emit("outOfHints");
    else this.#emit("refused", reply.code);
  }

  /** @param {Position} before @param {State} state */
  #acknowledge(before, state) {
    const action = /** @type {Action} */ (this.pending.shift());
    const after = this.#accept(state, predict(before, action).before);
    this.#emit("confirmed", before, action, after);
    this.#update();
  }

  /**
   * Find which actions were taken before the connection broke or the last page closed, and send the others.
   * @param {State} state
   */
  #resume(state) {
    const [before, [first]] = [this.#confirmed, this.pending];
    const snapshots = before ? [{ base: before, actions: this.pending }] : (this.#store?.load() ?? []);
    const outcomes = snapshots.map((snapshot) => reconcile(snapshot, positionOf(state, null)));
    const agreed = outcomes.flatMap((outcome) => outcome ?? []);
    const queues = state.status === "playing" ? agreed.map(({ unsent }) => unsent) : [];
    // The newest tab's actions count, or another's that begin with them.
    const pending = queues.reduce((chosen, other) => (startsWith(other, chosen) ? other : chosen), []);
    const dropped = outcomes.map((outcome, index) => {
      if (!outcome) return snapshots[index].actions.length;
      return startsWith(pending, outcome.unsent) ? 0 : outcome.unsent.length;
    });
    const [history = null] = agreed.map((outcome) => outcome.history).sort((a, b) => depthOf(b) - depthOf(a));

    [this.pending, this.offline] = [[...pending], false];
    this.#peeked &&= pending.length > 0;
    const after = this.#accept(state, history);
    if (before && agreed.length && after.seq === before.seq + 1) this.#emit("confirmed", before, first, after);
    this.#update();
    for (const [index, action] of pending.entries()) this.#send(action, state.seq + index);
    if (this.awaitedHint !== null) this.#transport.send({ type: "hint" });
    const count = Math.max(0, ...dropped);
    if (count) this.#emit("dropped", count, state.status === "expired" && agreed.length ? "expired" : "elsewhere");
  }

  /** @param {State} state @param {import("./prediction.js").History} before */
  #accept(state, before) {
    [this.state, this.receivedAt, this.#confirmed] = [state, now(), positionOf(state, before)];
    if (this.ended) {
      this.pending = [];
      this.#transport.close();
    }
    return this.#confirmed;
  }

  #update() {
    this.position = this.#confirmed && predictAll(this.#confirmed, this.pending);
    if (this.#confirmed && this.#store)
      this.durable = this.#store.save({ base: this.#confirmed, actions: this.pending });
    if (this.awaitedHint !== this.position?.seq || this.ended) this.awaitedHint = null;
    this.#emit("change");
  }

  /** @template {keyof Events} Name @param {Name} name @param {Events[Name]} values */
  #emit(name, ...values) {
    for (const [wanted, listener] of this.#listeners) if (wanted === name) isolated(() => listener(...values));
  }
}

/** @param {Action[]} actions @param {Action[]} start */
const startsWith = (actions, start) => start.every((action, index) => String(action) === String(actions[index]));

/** @param {import("./prediction.js").History} history */
function depthOf(history) {
  let depth = 0;
  for (let past = history; past; past = past.before) depth += 1;
  return depth;
}
