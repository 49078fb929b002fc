// A club's pages. Each form is posted as JSON, and then leads on or brings the page up to date.
import "../site/link.js";
import { act } from "../challenges/actions.js";
import { post } from "../shared/api.js";
import { one, write } from "../shared/dom.js";
import { refresh } from "../shared/live.js";
import { share } from "../shared/share.js";
import { start } from "../shared/start.js";
import { toast } from "../shared/toast.js";

const NUMBERS = ["suits", "dropped", "member"];

/** @param {HTMLFormElement} form */
function bodyOf(form) {
  /** @type {Record<string, unknown>} */
  const body = Object.fromEntries(new FormData(form));
  for (const name of NUMBERS) if (name in body) body[name] = Number(body[name]);
  if (form.elements.namedItem("strict")) body.strict = "strict" in body;
  return body;
}

/** Older browsers do not say which button sent a form. @type {HTMLElement | null} */
let pressed = null;

addEventListener("click", ({ target }) => {
  pressed = target instanceof Element ? target.closest("button") : null;
  if (pressed?.dataset.summary) share({ text: pressed.dataset.summary });
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("post" in form.dataset)) return;
  event.preventDefault();
  const button = pressed && form.contains(pressed) ? pressed : one("button", form);
  const { post: path = "", confirm: question, done, leaves } = { ...form.dataset, ...button.dataset };
  if (question && !confirm(question)) return;
  const complain = (/** @type {string} */ text) => write(one(".errorlist", form), text);
  const save = async () => {
    await post(path, bodyOf(form));
    if (done) toast(done);
    await refresh();
  };
  complain("");
  if (leaves === undefined) act(button, save, complain);
  else start(button, path, bodyOf(form), complain);
});
