/** The finished runs and the stock, beside the table. */

import { all, one, write } from "../../shared/dom.js";
import { interpolate, ngettext } from "../../shared/i18n.js";
import { COLUMNS } from "../rules.js";
import { describeRuns } from "./descriptions.js";

export class Tray {
  #shown = "";
  #slots;
  #backs;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.stock = one(".stock", root);
    this.runs = one(".runs", root);
    this.#slots = all("span", this.runs);
    this.#backs = all(".stock-back", this.stock);
  }

  /** @param {import("../rules.js").View} view @param {boolean} moving Whether a new run is still flying here. */
  show({ stock, runs }, moving) {
    const deals = stock / COLUMNS;
    if (this.#shown === `${deals} ${runs}`) return;
    this.#shown = `${deals} ${runs}`;
    for (const [index, back] of this.#backs.entries()) back.classList.toggle("dealt", index >= deals);
    this.stock.classList.toggle("spent", !deals);
    write(one(".stock-count", this.stock), deals);
    const label = ngettext("Stock: %(deals)s deal left", "Stock: %(deals)s deals left", deals);
    this.stock.setAttribute("aria-label", interpolate(label, { deals }));
    this.runs.setAttribute("aria-label", describeRuns(runs.length));
    for (const [index, slot] of this.#slots.entries()) {
      const suit = runs[index] ?? "";
      if ((slot.dataset.suit ?? "") === suit) continue;
      slot.dataset.suit = suit;
      slot.classList.toggle("arriving", moving && suit !== "");
      one("use", slot).setAttribute("href", suit ? `#suit-${suit}` : "#web");
    }
  }

  /** @param {number | "stock"} home */
  boxOf(home) {
    return (home === "stock" ? this.#backs[0] : this.#slots[home]).getBoundingClientRect();
  }
}
