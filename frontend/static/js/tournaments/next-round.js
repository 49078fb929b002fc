// Carries a player to their next game from any page about a round: its table, results, replays and lessons.
// Until there is one, it keeps the result panel's word on what comes next true.
import { all, one } from "../shared/dom.js";
import { follow } from "../shared/feed.js";

const { socket = "", game: here } = one("#next-round").dataset;

follow(socket, ({ game, outlook }) => {
  if (game && game !== here) location.replace(`/games/${game}/`);
  for (const part of all("[data-outlook]")) part.hidden = !part.dataset.outlook?.split(" ").includes(outlook);
});
