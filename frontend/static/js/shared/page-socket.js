// Hears what has changed since a ticket was made. spiderhub/leaderboards/consumers.py is the other half.
import { follow } from "./feed.js";

/**
 * @typedef {object} BoardUpdate The rank comes if the player has one, and the rest if the page lists the board.
 * @property {string} name As the view named this board.
 * @property {number} total
 * @property {number} [rank]
 * @property {string} [rank_text]
 * @property {[string, number][]} [rows] The key and the rank of each row that the page should show.
 * @property {string[]} [new_rows] The HTML of those that it lacks.
 * @property {string[]} [parts] The HTML of other elements, each with its id.
 *
 * @typedef {object} Listeners
 * @property {() => void} changed What the ticket came with must be fetched again. A ticket is good for one of these.
 * @property {(update: BoardUpdate) => void} board
 * @property {() => string[]} [keys] Of the board's rows that the page has.
 * @property {(open: boolean) => void} [live]
 */

/** While the page is hidden it asks for nothing more, so a tab that nobody looks at costs nothing. */
export class PageSocket {
  #ticket = "";
  /** @type {(() => void)[]} */
  #whenVisible = [];
  #listeners;
  #feed;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    this.#feed = follow(
      "/ws/pages",
      (message) => this.#hear(message),
      (open) => {
        if (open) this.listen(this.#ticket);
        listeners.live?.(open);
      },
    );
    document.addEventListener("visibilitychange", () => this.#carryOn());
  }

  /** @param {string} ticket */
  listen(ticket) {
    this.#ticket = ticket;
    this.#whenVisible = [];
    if (ticket) this.#feed.send({ type: "watch", ticket, keys: this.#listeners.keys?.() });
  }

  /** @param {{type: string} & BoardUpdate} message */
  #hear(message) {
    if (message.type === "changed") this.#whenVisible.push(this.#listeners.changed);
    if (message.type === "board") {
      this.#listeners.board(message);
      const keys = () => (message.rows ? this.#listeners.keys?.() : []);
      this.#whenVisible.push(() => this.#feed.send({ type: "next", name: message.name, keys: keys() }));
    }
    this.#carryOn();
  }

  #carryOn() {
    if (!document.hidden) for (const work of this.#whenVisible.splice(0)) work();
  }
}
