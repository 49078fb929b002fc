/** A race or a round does not wait for the tutorial, so a learner who has a seat in one is taken to it as it starts. */

import { ownEntry } from "../challenges/state.js";
import { follow } from "../shared/feed.js";

/** @param {string | null | undefined} game */
const goTo = (game) => game && location.replace(`/games/${game}/`);

/** Following a race also keeps the learner present in its lobby. @param {string} path The page that they came from. */
export function awaitStart(path) {
  const [, kind, code] = path.match(/\/([ct])\/(\w+)\/$/) ?? [];
  if (kind === "t") follow(`/ws/tournaments/${code}`, ({ game }) => goTo(game));
  if (kind !== "c") return;
  const feed = follow(`/ws/challenges/${code}`, (message) => {
    if (message.type !== "challenge") return;
    const own = ownEntry(message);
    if (!message.race || !message.open) feed.stop();
    else if (own?.status === "playing") goTo(own.game);
  });
}
