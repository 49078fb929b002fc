/** The game's socket: it pairs each reply with its command, notices silence, and comes back by itself. */

import { now } from "../../shared/clock.js";

const IDLE_MS = 4000;
const REPLY_MS = 4000;
const OPEN_MS = 8000;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 8000;
/** The session has ended, or this is not its game: asking again would not help. */
const FINAL_CODES = [4401, 4403, 4404];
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
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Message[]} */
  #awaiting = [];
  #failures = 0;
  #timer = 0;
  #closed = false;

  /** @param {string} path @param {number} startsAt A race says nothing until this time. */
  constructor(path, startsAt) {
    this.address = new URL(path, location.href).href.replace(/^http/, "ws");
    this.startsAt = startsAt;
  }

  /** @param {TransportListener} listener */
  open(listener) {
    this.#listener = listener;
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#wake());
    addEventListener("offline", () => this.#ping());
    document.addEventListener("visibilitychange", () => this.#wake());
    this.reopen();
  }

  /** @param {Message} command */
  send(command) {
    if (!this.#ready) return;
    this.#socket?.send(JSON.stringify(command));
    if (this.#awaiting.push(command) === 1) this.#watch();
  }

  reopen() {
    if (this.#closed) return;
    this.#drop();
    this.#socket = new WebSocket(this.address);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => {
      if (!FINAL_CODES.includes(code)) return this.retry();
      this.close();
      this.#listener?.forbidden();
    };
    this.#after(OPEN_MS + Math.max(0, this.startsAt - now()), () => this.retry());
  }

  /** The jitter keeps a restarted server from being rushed. */
  retry() {
    this.#drop();
    const pause = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures) * (0.5 + Math.random());
    this.#failures += 1;
    this.#after(pause, () => this.reopen());
    this.#listener?.lost();
  }

  close() {
    this.#closed = true;
    this.#drop();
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
    if (message.type !== "refused") this.#failures = 0;
    this.#watch();
    if (command) this.#listener?.replied(command, message);
  }

  #watch() {
    if (this.#awaiting.length) this.#after(REPLY_MS, () => this.retry());
    else this.#after(IDLE_MS, () => document.hidden || this.#ping());
  }

  #ping() {
    if (!this.#awaiting.length) this.send({ type: "ping" });
  }

  /** A phone that has slept cannot tell whether its socket is alive without asking. */
  #wake() {
    if (document.hidden) return;
    if (this.#socket) this.#ping();
    else this.reopen();
  }

  /** @param {number} ms @param {() => void} step */
  #after(ms, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, ms);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    [this.#socket, this.#ready, this.#awaiting] = [null, false, []];
  }
}
