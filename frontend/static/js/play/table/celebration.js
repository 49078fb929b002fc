/** The win: each run's top cards open out along one of eight spokes, like a rangoli or a web. */

import { make } from "../../shared/dom.js";
import { UNSEEN } from "../rules.js";
import { makeCard, paintCard } from "./card.js";

/** From the outside in: the rank ("" for a back), the radius as a part of the whole, and the turn from the spoke. */
const RINGS = /** @type {const} */ ([
  ["Q", 0.94, 0.5],
  ["K", 1, 0],
  ["J", 0.66, 0],
  ["", 0.6, 0.5],
  ["A", 0.3, 0],
]);

/** @param {import("./table.js").Table} table @param {boolean} fresh Whether the game was won just now. */
export function celebrate(table, fresh) {
  if (table.felt.querySelector(".rangoli")) return;
  const rangoli = make("div", "rangoli");
  rangoli.style.setProperty("--side", `${Math.min(table.felt.clientWidth, table.felt.clientHeight)}px`);
  rangoli.setAttribute("aria-hidden", "true");
  RINGS.forEach(([rank, radius, turn], ring) => {
    table.view.runs.forEach((suit, spoke) => {
      const card = makeCard();
      paintCard(card, rank ? rank + suit : UNSEEN, { ...table.look, pips: true, courts: true });
      const angle = (spoke + turn) * 45;
      card.style.transform = `rotate(${angle}deg) translateY(calc(var(--radius) * ${-radius}))`;
      rangoli.append(card);
      if (!fresh || !table.settings.animated) return;
      const closed = { transform: `rotate(${angle - 160}deg) translateY(0)`, opacity: 0, offset: 0 };
      const delay = 500 + (RINGS.length - ring) * 110 + spoke * 30;
      card.animate([closed], { duration: 1000, delay, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)", fill: "backwards" });
    });
  });
  table.felt.append(rangoli);
  const resizes = new ResizeObserver(([{ contentRect }]) => {
    if (!rangoli.isConnected) resizes.disconnect();
    rangoli.style.setProperty("--side", `${Math.min(contentRect.width, contentRect.height)}px`);
  });
  resizes.observe(rangoli);
  table.stage.classList.add("celebrating");
}

/** @param {import("./table.js").Table} table */
export function clearCelebration(table) {
  table.felt.querySelector(".rangoli")?.remove();
  table.stage.classList.toggle("celebrating", false);
}
