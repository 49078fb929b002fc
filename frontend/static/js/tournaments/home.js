// Takes an entrant who is waiting on the home page to a round that starts. One who came here from their game stays.
import "./times.js";
import { all } from "../shared/dom.js";
import { onRefresh } from "../shared/live.js";

const games = () => all("[data-round-game]").map((link) => link.getAttribute("href") ?? "");
const known = new Set(games());

onRefresh(() => {
  const begun = games().find((game) => !known.has(game));
  if (!begun) return;
  known.add(begun);
  location.assign(begun);
});
