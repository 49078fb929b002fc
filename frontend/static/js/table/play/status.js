/** The state of the connection: a lamp in the bar, and a note while it is down. */

import { gettext } from "../../site/i18n.js";
import { one, write } from "../dom.js";
import { say, stand } from "../notes.js";

/** @param {import("./session.js").Session} session */
export function showConnection(session) {
  const [lamp, note] = [one("#connection"), one("#offline")];
  const labels = {
    connecting: gettext("Connecting…"),
    offline: gettext("Reconnecting…"),
    saving: gettext("Saving…"),
    saved: gettext("All moves saved"),
  };

  session.on("change", () => {
    const { offline, state, pending } = session;
    const name = offline ? "offline" : !state ? "connecting" : pending.length ? "saving" : "saved";
    if (lamp.dataset.state === "offline" && !offline) say(gettext("Connected again."));
    lamp.dataset.state = name;
    lamp.title = labels[name];
    write(one("span", lamp), labels[name]);
    stand(note, offline);
  });

  session.on("barred", () => {
    // Reloading a page that was barred from the start would only bring it back here, for ever.
    if (session.state) location.reload();
    else stand(one("#barred"), true);
  });
}
