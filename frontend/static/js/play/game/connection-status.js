/** The state of the connection: a lamp in the bar, and a note while it is down. */

import { one, write } from "../../shared/dom.js";
import { gettext } from "../../shared/i18n.js";

/** A reply that comes sooner than this does not make the lamp flicker. */
const SLOW_MS = 500;

/** @param {import("../session/session.js").Session} session @param {import("../table/messages.js").Messages} messages */
export function showConnection(session, messages) {
  const [lamp, note] = [one("#connection"), one("#offline")];
  const labels = {
    connecting: gettext("Connecting…"),
    offline: gettext("Reconnecting…"),
    saving: gettext("Saving…"),
    saved: gettext("All moves saved"),
  };

  let timer = 0;

  /** @param {keyof typeof labels} name */
  function label(name) {
    lamp.classList.toggle("slow", name === "saving");
    lamp.title = labels[name];
    write(one("span", lamp), labels[name]);
  }

  session.on("change", () => {
    const { offline, state, pending } = session;
    const name = offline ? "offline" : !state ? "connecting" : pending.length ? "saving" : "saved";
    if (name === lamp.dataset.state) return;
    if (lamp.dataset.state === "offline") messages.say(gettext("Connected again."));
    lamp.dataset.state = name;
    clearTimeout(timer);
    if (name === "saving") timer = setTimeout(() => label(name), SLOW_MS);
    else label(name);
    messages.toggle(note, offline);
  });

  session.on("forbidden", () => {
    // Reloading a page that was forbidden from the start would only bring it back here, for ever.
    if (session.state) location.reload();
    else messages.toggle(one("#forbidden"), true);
  });
}
