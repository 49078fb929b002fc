/** The state of the connection: a lamp in the bar, a note while it is down, and what became of unsent moves. */

import { all, one, write } from "../../shared/dom.js";
import { gettext } from "../../shared/i18n.js";
import { droppedText } from "./refusals.js";

/** A reply that comes sooner than this does not make the lamp flicker. */
const SLOW_MS = 500;

/** @param {import("../session/session.js").Session} session @param {import("../table/messages.js").Messages} messages */
export function showConnection(session, messages) {
  const [lamp, note] = [one("#connection"), one("#offline")];
  const [stored, unstored] = all("p", note);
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
    const { offline, state, pending, durable } = session;
    if (state && unstored.hidden !== durable) {
      [stored.hidden, unstored.hidden] = [!durable, durable];
      if (offline && !note.hidden) messages.readOut(note);
    }
    const name = offline ? "offline" : !state ? "connecting" : pending.length ? "saving" : "saved";
    if (name === lamp.dataset.state) return;
    if (lamp.dataset.state === "offline") messages.say(gettext("Connected again."));
    lamp.dataset.state = name;
    clearTimeout(timer);
    if (name === "saving") timer = setTimeout(() => label(name), SLOW_MS);
    else label(name);
    messages.toggle(note, offline);
  });

  const dropped = one("#dropped");
  one("button", dropped).addEventListener("click", () => messages.toggle(dropped, false));
  session.on("dropped", (count, cause) => {
    write(one("p", dropped), droppedText(count, cause));
    // An ended game's result panel reports it instead.
    messages.toggle(dropped, !session.ended);
  });

  addEventListener("beforeunload", (event) => {
    if (!session.pending.length || session.durable) return;
    event.preventDefault();
    // Chrome before 119 asks only if this is set.
    event.returnValue = true;
  });

  // Another tab may log in as its player.
  const forbidden = one("#forbidden");
  session.on("change", () => session.state && !forbidden.hidden && messages.toggle(forbidden, false));
  session.on("forbidden", () => {
    // Reloading a page that was refused from the start would only bring it back here, for ever.
    if (session.state) location.reload();
    else messages.toggle(forbidden, true);
  });
}
