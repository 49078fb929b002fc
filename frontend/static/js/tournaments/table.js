// What a round adds to the game page: a clock that counts down, and the way to the next round's table.
import { one } from "../shared/dom.js";
import { follow } from "../shared/feed.js";

const { socket, game: here } = one("#tournament").dataset;

one("#clock").dataset.countsDown = "";
if (socket) follow(socket, ({ game }) => game && game !== here && location.replace(`/games/${game}/`));
