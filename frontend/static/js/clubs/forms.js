// The forms of clubs and tournaments. One with `data-post` is sent there as JSON, unless its button names another
// address. It then goes where the reply says if it has `data-leaves`, or else brings the page up to date.
import "../site/link.js";
import { act, confirmed } from "../challenges/actions.js";
import { post } from "../shared/api.js";
import { ask } from "../shared/ask.js";
import { all, one, write } from "../shared/dom.js";
import { refresh } from "../shared/live.js";
import { share } from "../shared/share.js";
import { followSuits } from "../shared/suits.js";
import { toast } from "../shared/toast.js";

const NUMBERS = ["suits", "rounds", "minutes", "dropped", "member", "entrant"];

/** @param {HTMLFormElement} form */
function bodyOf(form) {
  /** @type {Record<string, unknown>} */
  const body = Object.fromEntries(new FormData(form));
  for (const name of NUMBERS) if (name in body) body[name] = Number(body[name]);
  for (const { name, type, checked, value } of /** @type {HTMLInputElement[]} */ (all("input", form))) {
    if (type === "checkbox") body[name] = checked;
    // Such a field is in the device's own time zone.
    if (type === "datetime-local") body[name] = value ? new Date(value) : null;
  }
  return body;
}

/** It ends only as the page goes, so that a second tap meanwhile makes no second club. @param {string} url */
function goTo(url) {
  location.assign(url);
  return new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}

/**
 * Only the server knows whether new dates would end the running season, so it is asked not to until the owner agrees.
 * @param {string} path @param {object} body @param {string} agreeing The words of the button that agrees.
 * @returns {Promise<API.Club | null>} The reply, or null if the owner says no.
 */
function changeSeason(path, body, agreeing) {
  return post(path, { ...body, end_season: false }).catch(async (error) => {
    if (error.code !== "season_running") throw error;
    return (await ask(error.message, agreeing)) ? post(path, body) : null;
  });
}

addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("post" in form.dataset)) return;
  event.preventDefault();
  const button = event.submitter ?? one("button", form);
  const { post: path = "", done, leaves, endsSeason } = { ...form.dataset, ...button.dataset };
  // Read now, since the page may change while the question is open.
  const body = bodyOf(form);
  if (!(await confirmed(button))) return;
  const errors = /** @type {HTMLElement | null} */ (form.querySelector(".errorlist"));
  if (errors) write(errors, "");
  const send = async () => {
    /** @type {API.Club | API.LeftClub | API.Tournament | null} */
    const reply = await (endsSeason ? changeSeason(path, body, endsSeason) : post(path, body));
    if (!reply) return;
    if (leaves !== undefined) return goTo(reply.url);
    if (done) toast(done);
    return refresh();
  };
  act(button, send, (text) => (errors?.isConnected ? write(errors, text) : toast(text)));
});

// A new club or tournament starts from the suits that were chosen in the sheet for friends.
for (const form of all("form[data-follows-suits]")) followSuits(/** @type {HTMLFormElement} */ (form));

addEventListener("click", ({ target }) => {
  const text = target instanceof Element && target.closest("[data-summary]")?.getAttribute("data-summary");
  if (text) share({ text });
});
