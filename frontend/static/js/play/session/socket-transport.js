/** The game's socket: it pairs each reply with its command, and notices silence. */

import { now } from "../../shared/clock.js";
import { Connection } from "../../shared/connection.js";

const IDLE_MS = 4000;
const REPLY_MS = 4000;
/** A hint is a search, which may queue behind others. The server answers nothing else on the socket meanwhile. */
const HINT_REPLY_MS = 20_000;
const OPEN_MS = 8000;
const LAST_RETRY_MS = 8000;
const REPLIES = ["state", "refused", "hints", "pong"];

/**
 * @typedef {import("./session.js").Message} Message
 * @typedef {import("./session.js").Transport} Transport
 * @typedef {import("./session.js").TransportListener} TransportListener
 */

/** @implements {Transport} */
export class SocketTransport {
  /** Whether the socket has sent its first state, and so takes commands. */
  #ready = false;
  /** @type {TransportListener | null} */
  #listener = null;
  /** @type {Message[]} */
  #awaiting = [];
  #connection;

  /** @param {string} path @param {number} startsAt A race says nothing until this time. */
  constructor(path, startsAt) {
    this.#connection = new Connection(path, {
      openMs: () => OPEN_MS + Math.max(0, startsAt - now()),
      lastRetryMs: LAST_RETRY_MS,
      received: (message) => this.#receive(message),
      ping: () => this.#ping(),
      dropped: () => {
        [this.#ready, this.#awaiting] = [false, []];
      },
      lost: () => this.#listener?.lost(),
      refused: () => this.#listener?.forbidden(),
    });
  }

  /** @param {TransportListener} listener */
  open(listener) {
    this.#listener = listener;
    this.#connection.start();
  }

  /** @param {Message} command */
  send(command) {
    if (!this.#ready) return;
    this.#connection.send(command);
    if (this.#awaiting.push(command) === 1) this.#watch();
  }

  reopen() {
    this.#connection.reopen();
  }

  retry() {
    this.#connection.retry();
  }

  close() {
    this.#connection.close();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "elsewhere") return this.reopen();
    // The close that follows `forbidden` is what reports it, and pending actions wait for the player to log in again.
    if (!REPLIES.includes(message.type) || message.code === "forbidden") return;
    if (!this.#ready) {
      if (message.type !== "state") return;
      this.#ready = true;
      this.#watch();
      return this.#listener?.opened(message);
    }
    const command = this.#awaiting.shift();
    if (message.type !== "refused") this.#connection.healthy();
    this.#watch();
    if (command) this.#listener?.replied(command, message);
  }

  #watch() {
    const [oldest] = this.#awaiting;
    if (oldest) this.#connection.after(oldest.type === "hint" ? HINT_REPLY_MS : REPLY_MS, () => this.retry());
    else this.#connection.after(IDLE_MS, () => document.hidden || this.#ping());
  }

  #ping() {
    if (!this.#awaiting.length) this.send({ type: "ping" });
  }
}
