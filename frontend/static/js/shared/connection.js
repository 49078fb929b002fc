/** A WebSocket that comes back by itself: after a failure, after silence, and as whoever the browser has become. */

import { signInMark } from "./api.js";

const FIRST_RETRY_MS = 400;
const SIGN_IN_POLL_MS = 500;
/** Logging in ends the old session, and so its sockets, before the reply brings the new cookie. */
const NEW_COOKIE_MS = 6000;
const [FORBIDDEN, NOT_FOUND] = [4401, 4404];

/**
 * @typedef {object} Protocol What is said over a connection, and how patient it is.
 * @property {() => number} openMs How long a new socket may take, until `after` is called.
 * @property {number} lastRetryMs The longest pause between two tries.
 * @property {(message: any) => void} received
 * @property {() => void} ping Asks whether the socket is alive, which a phone that has slept cannot tell otherwise.
 * @property {() => void} [opened]
 * @property {() => void} dropped The socket is gone, for whatever reason.
 * @property {() => void} [lost] It failed, and will be tried again.
 * @property {() => void} [refused] There is nothing here for this player. It is tried again only for another.
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #poll = 0;
  #signIn = "";
  /** @type {"trying" | "admitted" | "refused"} */
  #standing = "trying";
  #listeners = new AbortController();

  /** @param {string} path @param {Protocol} protocol */
  constructor(path, protocol) {
    this.address = new URL(path, location.href).href.replace(/^http/, "ws");
    this.protocol = protocol;
  }

  start() {
    const { signal } = this.#listeners;
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#wake(), { signal });
    addEventListener("offline", () => this.protocol.ping(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    this.#poll = setInterval(() => signInMark() !== this.#signIn && this.reopen(), SIGN_IN_POLL_MS);
    this.reopen();
  }

  /** @param {object} message @returns {boolean} False if there is no open socket, and the message was dropped. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  reopen() {
    if (this.#listeners.signal.aborted) return;
    this.#drop();
    this.#signIn = signInMark();
    this.#socket = new WebSocket(this.address);
    this.#socket.onopen = () => this.protocol.opened?.();
    this.#socket.onclose = ({ code }) => this.#closed(code);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type !== "refused") this.#standing = "admitted";
      this.protocol.received(message);
    };
    this.after(this.protocol.openMs(), () => this.retry());
  }

  /** The jitter keeps a restarted server from being rushed. */
  retry() {
    const pause = Math.min(this.protocol.lastRetryMs, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#reopenIn(pause * (0.5 + Math.random()));
  }

  /** The socket has answered, so the next failure starts again from the shortest pause. */
  healthy() {
    this.#failures = 0;
  }

  /** The connection has one timer, so this replaces whatever it was waiting for. @param {number} ms @param {() => void} step */
  after(ms, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, ms);
  }

  close() {
    this.#listeners.abort();
    clearInterval(this.#poll);
    this.#drop();
  }

  /** @param {number} code */
  #closed(code) {
    if (code !== FORBIDDEN && code !== NOT_FOUND) return this.retry();
    if (code === FORBIDDEN && this.#standing === "admitted") {
      this.#standing = "trying";
      return this.#reopenIn(NEW_COOKIE_MS);
    }
    this.#standing = "refused";
    this.#drop();
    this.protocol.refused?.();
  }

  /** @param {number} ms */
  #reopenIn(ms) {
    this.#drop();
    this.after(ms, () => this.reopen());
    this.protocol.lost?.();
  }

  #wake() {
    if (document.hidden) return;
    if (this.#socket) this.protocol.ping();
    else if (this.#standing !== "refused") this.reopen();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.protocol.dropped();
  }
}
