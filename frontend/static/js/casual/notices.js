/** What the player must be told about storage, and about games that were refused or set aside. */

import { one } from "../shared/dom.js";
import { isUnstored, read, readList, remove, watch } from "./storage.js";

/** @param {import("./local-transport.js").LocalTransport} transport @param {import("../play/table/messages.js").Messages} messages */
export function showNotices(transport, messages) {
  const [unstored, rejected, damaged] = [one("#unstored"), one("#rejected"), one("#damaged")];
  const setAside = one("#set-aside");
  let warned = false;

  function follow() {
    messages.toggle(unstored, !warned && (isUnstored("game") || isUnstored("finished.")));
    messages.toggle(rejected, readList("rejected").length > 0);
    messages.toggle(setAside, Boolean(read("set_aside")));
  }

  one("button", unstored).addEventListener("click", () => {
    warned = true;
    follow();
  });
  one("button", rejected).addEventListener("click", () => remove("rejected"));
  one("button", setAside).addEventListener("click", () => remove("set_aside"));
  one("button", damaged).addEventListener("click", () => messages.toggle(damaged, false));
  messages.toggle(damaged, transport.damaged);
  watch(follow);
  follow();

  addEventListener("beforeunload", (event) => {
    const position = transport.current?.position;
    const begun = position?.status === "playing" && position.seq > 0;
    if (!isUnstored("finished.") && !(begun && isUnstored("game"))) return;
    event.preventDefault();
    // Chrome before 119 asks only if this is set.
    event.returnValue = true;
  });
}
