/** The page for a replay, or for a deal's solution. */

import { given } from "../table/page.js";
import { animated } from "../table/settings.js";
import { fetchPatiently } from "./fetching.js";
import { unpack } from "./frames.js";
import { Player } from "./player.js";

const player = new Player();
const reply = await fetchPatiently(given.frames);
if (reply) {
  player.load(unpack(reply.frames), (at) => ({ ...given.practice, at }));
  if (animated()) player.play();
}
