/** The table's animations. Each only decorates a change that has already been made, so none can hold up input. */

/** @typedef {{x: number, y: number, scale?: number}} Spot */

const EASE = "cubic-bezier(0.2, 0.7, 0.2, 1)";

/** @param {Spot} spot */
export const transformTo = ({ x, y, scale = 1 }) => `translate(${x}px, ${y}px) scale(${scale})`;

/** @param {Spot} spot */
const frame = (spot) => ({ transform: transformTo(spot) });

/** Put off what a move's first frame would not show, so that the frame comes sooner. @param {() => void} work */
export function afterNextFrame(work) {
  if (document.hidden) setTimeout(work);
  else requestAnimationFrame(() => setTimeout(work));
}

/** Fly in from a spot to wherever the card lies. @param {HTMLElement} card @param {Spot} from @param {number} delay */
export function enter(card, from, delay) {
  card.animate([{ ...frame(from), offset: 0 }], { duration: 320, delay, easing: EASE, fill: "backwards" });
}

/** Wait, fly to a spot and leave the page. @param {HTMLElement} card @param {Spot} to @param {number} delay */
export function leave(card, to, delay) {
  const frames = [{ transform: card.style.transform }, frame(to)];
  const flight = card.animate(frames, { duration: 340, delay, easing: "ease-in-out", fill: "forwards" });
  flight.onfinish = flight.oncancel = () => card.remove();
}

/** Turn over a card whose face has just been painted. @param {HTMLElement} card @param {number} delay */
export function flip(card, delay) {
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: 200, delay, fill: "backwards" };
  card.firstElementChild?.animate({ transform: ["none", "scaleX(0.05)", "none"] }, timing);
  card.querySelector(".card-face")?.animate({ opacity: [0, 0, 1, 1], offset: [0, 0.5, 0.5, 1] }, timing);
}

/** @param {HTMLElement} card */
export function shake(card) {
  const shifts = [0, -4, 4, -3, 2, 0];
  card.firstElementChild?.animate({ transform: shifts.map((x) => `translateX(${x}px)`) }, 260);
}

/** Slide a copy of a card to where a hint would put it. @param {HTMLElement} card @param {Spot} to */
export function ghost(card, to) {
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  copy.className = "card ghost";
  copy.style.zIndex = "";
  const there = { ...frame(to), opacity: 0.92 };
  const frames = [
    { transform: card.style.transform, opacity: 0.92, easing: "ease-in-out" },
    { ...there, offset: 0.55 },
    { ...there, offset: 0.85 },
    { ...there, opacity: 0 },
  ];
  copy.animate(frames, 1100).onfinish = () => copy.remove();
  return copy;
}
