/** Runs the current casual game in place of a server. The stored record is the game, so every tab plays the same one. */

import { predict } from "../play/session/prediction.js";
import { isDeal, markPlayed } from "./deals.js";
import { objection, opening, replay } from "./engine.js";
import { addFinished, sendFinished } from "./outbox.js";
import { bringBack, currentOwner } from "./owners.js";
import { read, save, watch } from "./storage.js";

/**
 * @typedef {import("./engine.js").Action} Action
 * @typedef {import("./engine.js").Position} Position
 * @typedef {import("../play/session/session.js").Message} Message
 * @typedef {import("../play/session/session.js").Transport} Transport
 * @typedef {object} Saved The record "game".
 * @property {string} id
 * @property {import("./deals.js").Deal} deal
 * @property {Action[]} actions
 * @property {number[]} times_ms
 * @property {number[]} hinted The `seq` at which each hint was counted.
 * @property {API.Plan & {seq: number}} [plan] The last that was hinted, and the `seq` at which it begins.
 * @property {string} [owner] As in owners.js. It is set by the first action.
 * @property {import("./target.js").Target} [target] The shared result that it is played against.
 * @property {string} [ended_at]
 * @property {boolean} [queued] Whether the outbox has stored it.
 * @typedef {import("../play/session/session.js").State & {id: string, suits: number}} CasualState
 * @typedef {{game: Saved, position: Position}} Current
 */

const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {any} game @returns {Current | null} */
function decode(game) {
  const lists = [game?.actions, game?.times_ms, game?.hinted].every(Array.isArray);
  if (!lists || typeof game.id !== "string" || !isDeal(game.deal)) return null;
  const timed = game.times_ms.length === game.actions.length && game.times_ms.every(Number.isInteger);
  const position = timed && replay(game.deal.deck, game.actions);
  return position ? { game, position } : null;
}

/** @implements {Transport} */
export class LocalTransport {
  /** Null until there is a game. @type {Current | null} */
  current = null;
  /** Whether the stored game was past reading when the page opened. */
  damaged = false;
  /** @type {import("../play/session/session.js").TransportListener | null} */
  #listener = null;
  /** The record as this page last read or wrote it. */
  #text = "";
  #paused = false;
  /** The clock read `#elapsed` at the time `#since`, which is null while it is stopped. */
  #elapsed = 0;
  /** @type {number | null} */
  #since = null;
  #findHints;
  #returning;

  /**
   * @param {typeof import("./hints.js").hintsFor} findHints
   * @param {boolean} [returning] Whether the player has come back to this page, or reloaded it. Only then is an ended game shown again.
   */
  constructor(findHints, returning = false) {
    this.#findHints = findHints;
    this.#returning = returning;
  }

  /** @param {import("../play/session/session.js").TransportListener} listener */
  open(listener) {
    this.#listener = listener;
    this.#load();
    this.damaged = !this.current && read("game") !== null;
    if (this.current && this.current.position.status !== "playing") {
      this.#store(this.current);
      if (!this.#returning) this.current = null;
    }
    if (!this.current) {
      bringBack();
      this.#load();
    }
    watch(() => this.#load() && this.reopen());
    this.reopen();
  }

  reopen() {
    if (this.current) this.#listener?.opened(this.#state(this.current));
  }

  retry() {
    this.reopen();
  }

  /** There is no connection to close, and the session goes on to the next game. */
  close() {}

  /** @param {Message} command */
  send(command) {
    const id = this.current?.game.id;
    const changed = this.#load();
    const current = /** @type {Current} */ (this.current);
    // The session asks again for a hint that it still wants.
    if (command.type === "hint") return changed ? this.reopen() : void this.#hint(command, current);
    const { type, from, to, count } = command;
    const action = /** @type {Action} */ (type === "move" ? [type, from, to, count] : [type]);
    const stale = id !== current.game.id || command.seq !== current.position.seq;
    const code = stale ? "stale" : objection(current.position, action);
    // Later, as a server's would be: the session has yet to finish making the action.
    if (code) return queueMicrotask(() => this.#listener?.replied(command, { type: "refused", code }));
    this.#listener?.replied(command, this.#state(this.#store(this.#after(current, action))));
  }

  /** The game as the player last saw it, for `begin`. */
  get mark() {
    return this.current && `${this.current.game.id} ${this.current.position.seq}`;
  }

  /**
   * Give up the game in progress, if it has a move, and start another. One that has gone on since `mark` is kept.
   * @param {import("./deals.js").Deal} deal @param {string | null} mark @param {Saved["target"]} [target]
   */
  begin(deal, mark, target) {
    this.#load();
    if (this.current?.position.status === "playing") {
      if (this.mark !== mark) return this.reopen();
      if (this.current.position.seq) this.#store(this.#after(this.current, ["resign"]));
    }
    markPlayed(deal);
    [this.#elapsed, this.#since] = [0, null];
    const game = { id: newId(), deal, actions: [], times_ms: [], hinted: [], target };
    this.#store({ game, position: opening(deal.deck) });
    this.reopen();
  }

  /** Whether the game is still as it was at `mark`, in every tab. @param {string | null} mark */
  isAt(mark) {
    if (this.#load()) this.reopen();
    return this.mark === mark;
  }

  /** Make so many undos as one change, or none if any would be refused. @param {number} count @returns {boolean} */
  undo(count) {
    let current = /** @type {Current} */ (this.current);
    for (let made = 0; made < count; made += 1) {
      if (objection(current.position, ["undo"])) return false;
      current = this.#after(current, ["undo"]);
    }
    this.#store(current);
    this.reopen();
    return true;
  }

  /** @param {boolean} paused */
  pause(paused) {
    if (paused === this.#paused) return;
    this.#load();
    this.#paused = paused;
    this.#setClock();
    // A record of its own, so that a tab which is put away never writes over another's move.
    if (paused && this.current) save("clock", { id: this.current.game.id, elapsed_ms: this.#elapsed });
    this.reopen();
  }

  #now() {
    return this.#elapsed + (this.#since === null ? 0 : Math.round(performance.now() - this.#since));
  }

  /** Start or stop the clock, and catch up with any tab that has run it further. */
  #setClock() {
    if (!this.current) return;
    const { game, position } = this.current;
    const [clock, last] = [read("clock"), game.times_ms[position.seq - 1] ?? 0];
    const begun = position.status === "playing" && position.seq > 0;
    const stored = clock?.id === game.id && Number.isInteger(clock.elapsed_ms) ? clock.elapsed_ms : 0;
    this.#elapsed = begun ? Math.max(this.#now(), last, stored) : last;
    this.#since = begun && !this.#paused ? performance.now() : null;
  }

  /** Take up what another tab has stored. @returns {boolean} Whether there was anything. */
  #load() {
    const game = read("game");
    const text = JSON.stringify(game);
    const found = text !== this.#text && decode(game);
    this.#text = text;
    if (!found) return false;
    if (found.game.id !== this.current?.game.id) [this.#elapsed, this.#since] = [0, null];
    this.current = found;
    this.#setClock();
    return true;
  }

  /** @param {Current} current @param {Action} action */
  #after({ game, position }, action) {
    const after = predict(position, action, game.deal.deck);
    const logged = { ...game, actions: [...game.actions, action], times_ms: [...game.times_ms, this.#now()] };
    logged.owner ??= currentOwner();
    if (after.status !== "playing") logged.ended_at = new Date().toISOString();
    return { game: logged, position: after };
  }

  /** @param {Current} current */
  #store(current) {
    const { game, position } = current;
    const { id, deal, actions, times_ms, ended_at, owner, target } = game;
    if (position.status !== "playing" && position.seq > 1 && !game.queued) {
      const body = { id, deal: deal.id, actions, times_ms, ended_at, hints: game.hinted.length, share: target?.code };
      game.queued = addFinished({ suits: deal.suits, won: position.status === "won", owner, body });
      sendFinished();
    }
    const record = { ...game, status: position.status, moves: position.moves, runs: position.view.runs.length };
    [this.current, this.#text] = [current, JSON.stringify(record)];
    save("game", record);
    this.#setClock();
    return current;
  }

  /** @param {Message} command @param {Current} asked */
  async #hint(command, asked) {
    const { mark } = this;
    const found = await this.#findHints(asked.game, asked.position).catch(() => null);
    if (!this.isAt(mark)) return;
    if (!found) return this.#listener?.replied(command, { type: "refused", code: "offline" });
    const { game, position } = /** @type {Current} */ (this.current);
    const counts = found.actions.length && !found.counted;
    const hinted = counts ? [...new Set([...game.hinted, position.seq])] : game.hinted;
    const plan = found.plan && !found.step ? { ...found.plan, seq: position.seq } : game.plan;
    this.#store({ game: { ...game, hinted, plan }, position });
    this.#listener?.replied(command, { ...found, type: "hints", seq: position.seq, count: hinted.length });
  }

  /** As the game socket's state, with the game's `id`, `suits` and `grade`. @param {Current} current @returns {CasualState} */
  #state({ game, position: { view, status, seq, moves, undos } }) {
    const elapsed_ms = this.#now();
    const clock = { elapsed_ms, clock_ms: this.#since === null ? null : elapsed_ms, expires_in_ms: null };
    const { suits, gentle } = game.deal;
    const grade = gentle ? "gentle" : game.deal.grade;
    const facts = { id: game.id, suits, grade, hints: game.hinted.length, ranked: false, dead_end: false };
    return { type: "state", ...view, status, seq, moves, undos, ...clock, ...facts };
  }
}
