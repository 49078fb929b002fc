/** Hears when a result's board has changed. It uses the live pages' socket, which paces a crowd of watchers. */
export class BoardWatch {
  #ticket = "";
  #changed = false;
  /** @type {Promise<{send: (message: object) => void}> | undefined} */
  #socket;

  /** @param {() => void} onChange Waits while the page is hidden, so a tab that nobody looks at costs nothing. */
  constructor(onChange) {
    this.onChange = onChange;
    document.addEventListener("visibilitychange", () => this.#tell());
  }

  /** A ticket is good for one change: the first since the reply that held it. @param {string} ticket */
  listen(ticket) {
    this.#ticket = ticket;
    if (this.#socket) this.#send();
    else this.#socket = import("../../shared/feed.js").then(({ follow }) => this.#connect(follow));
  }

  /** @param {typeof import("../../shared/feed.js").follow} follow */
  #connect(follow) {
    /** @param {{type: string}} message */
    const hear = ({ type }) => {
      this.#changed ||= type === "changed";
      this.#tell();
    };
    return follow("/ws/pages", hear, (open) => open && this.#send());
  }

  #send() {
    this.#socket?.then(({ send }) => send({ type: "watch", ticket: this.#ticket }));
  }

  #tell() {
    if (!this.#changed || document.hidden) return;
    this.#changed = false;
    this.onChange();
  }
}
