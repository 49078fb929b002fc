/** Finding and making the page's elements. */

/** @param {string} selector @param {ParentNode} [within] */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** The element that the template promises. @param {string} selector @param {ParentNode} [within] */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (found);
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children Strings stay text. */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** A name or a seed: it keeps its own direction, and a browser does not translate it. @param {string} text */
export function verbatim(text) {
  const element = make("bdi", "", text);
  element.setAttribute("translate", "no");
  return element;
}

/** Set an element's text only if it differs, which spares the browser a layout. @param {HTMLElement} element @param {string | number} text */
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** Everything outside an open modal dialog is inert, so what must be heard, selected or pressed goes inside it. */
export const foremost = () => all("dialog[open]").pop() ?? document.body;
