// Carries a player to their next game from any page about a round: its table, results, replays and lessons.
import { one } from "../shared/dom.js";
import { follow } from "../shared/feed.js";

const { socket = "", game: here } = one("#next-round").dataset;

follow(socket, ({ game }) => game && game !== here && location.replace(`/games/${game}/`));
