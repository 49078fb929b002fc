/** The game's socket: it pairs each reply with its command, notices silence, and comes back by itself. */

const IDLE_MS = 4000;
const REPLY_MS = 4000;
const OPEN_MS = 8000;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 8000;
/** The session has ended, or this is not its game: asking again would not help. */
const FINAL_CODES = [4401, 4403, 4404];
const REPLIES = ["state", "refused", "hints", "pong"];

/**
 * @typedef {{type: string, [field: string]: any}} Message
 * @typedef {object} Listener
 * @property {(state: any) => void} opened Gets the state that each connection starts with.
 * @property {(command: Message, reply: Message) => void} replied
 * @property {() => void} lost
 * @property {() => void} barred
 */

export class Connection {
  /** Whether commands can be sent. */
  ready = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Message[]} */
  #awaiting = [];
  #failures = 0;
  #timer = 0;
  #stopped = false;

  /** @param {string} path @param {Listener} listener @param {number} startsAt A race says nothing until this time. */
  constructor(path, listener, startsAt) {
    this.address = new URL(path, location.href).href.replace(/^http/, "ws");
    this.listener = listener;
    this.startsAt = startsAt;
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#wake());
    addEventListener("offline", () => this.#ping());
    document.addEventListener("visibilitychange", () => this.#wake());
    this.reopen();
  }

  /** @param {Message} command @returns {boolean} Whether it went out. */
  send(command) {
    if (!this.ready) return false;
    this.#socket?.send(JSON.stringify(command));
    if (this.#awaiting.push(command) === 1) this.#watch();
    return true;
  }

  /** Whether a command of this type is waiting for its reply. A new socket waits for none. @param {string} type */
  awaits(type) {
    return this.#awaiting.some((command) => command.type === type);
  }

  /** Connect afresh, to take the server's state. */
  reopen() {
    if (this.#stopped) return;
    this.#drop();
    this.#socket = new WebSocket(this.address);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code }) => {
      if (!FINAL_CODES.includes(code)) return this.retry();
      this.stop();
      this.listener.barred();
    };
    this.#after(OPEN_MS + Math.max(0, this.startsAt - Date.now()), () => this.retry());
  }

  /** Give this socket up and try another after a pause. The jitter keeps a restarted server from being rushed. */
  retry() {
    this.#drop();
    const pause = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures) * (0.5 + Math.random());
    this.#failures += 1;
    this.#after(pause, () => this.reopen());
    this.listener.lost();
  }

  stop() {
    this.#stopped = true;
    this.#drop();
  }

  /** @param {Message} message */
  #hear(message) {
    if (message.type === "elsewhere") return this.reopen();
    if (!REPLIES.includes(message.type)) return;
    if (!this.ready) {
      if (message.type !== "state") return;
      this.ready = true;
      this.#watch();
      return this.listener.opened(message);
    }
    const command = this.#awaiting.shift();
    if (message.type !== "refused") this.#failures = 0;
    this.#watch();
    if (command) this.listener.replied(command, message);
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
    [this.#socket, this.ready, this.#awaiting] = [null, false, []];
  }
}
