// Shows a tournament's start in the device's own time zone. The server writes it in the site's.
import { all, write } from "../shared/dom.js";
import { onRefresh } from "../shared/live.js";

const local = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

onRefresh(() => {
  for (const time of all("time[data-local]")) write(time, local.format(new Date(time.getAttribute("datetime") ?? "")));
});
