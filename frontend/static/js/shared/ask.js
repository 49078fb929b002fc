/** The site's own dialog for a question, such as comes before something which cannot be undone. */

import { make } from "./dom.js";
import { DOUBLE_TAP_MS } from "./double-tap.js";
import { gettext } from "./i18n.js";

/**
 * @param {string} question
 * @param {string} action The words of the button that agrees, such as "Leave the club".
 * @param {"danger" | "primary"} [look] Of that button.
 * @returns {Promise<boolean>} Whether the player agreed. False at once while another question is open.
 */
export async function ask(question, action, look = "danger") {
  if (document.querySelector(".question[open]")) return false;
  const [cancel, agree] = [make("button", "button", gettext("Cancel")), make("button", `button ${look}`, action)];
  const text = Object.assign(make("p", "", question), { id: "question-text" });
  const dialog = /** @type {HTMLDialogElement} */ (
    make("dialog", "question", text, make("div", "actions", cancel, agree))
  );
  dialog.setAttribute("aria-labelledby", text.id);
  cancel.addEventListener("click", () => dialog.close());
  agree.addEventListener("click", () => dialog.close("agreed"));
  // The second half of a double tap must not answer the question that the first half opened.
  agree.toggleAttribute("disabled", true);
  setTimeout(() => agree.toggleAttribute("disabled", false), DOUBLE_TAP_MS);
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue === "agreed";
}
