/** The page for a replay, or for a deal's solution. */

import { given } from "../page/page.js";
import { animated } from "../page/settings.js";
import { unpack } from "./frames.js";
import { load } from "./load.js";
import { Player } from "./player.js";

const player = new Player();
const reply = await load(given.frames);
if (reply) {
  player.load(unpack(reply.frames), (at) => ({ ...given.practice, at }));
  if (animated()) player.play();
}
