/** The page for a replay, or for a deal's solution. */

import { setUpPage } from "../page/page.js";
import { unpack } from "./frames.js";
import { load } from "./load.js";
import { Player } from "./player.js";

const { table, settings, config } = setUpPage();
const player = new Player(table, config.urls.start);
const reply = await load(config.urls.frames, table.messages);
if (reply) {
  player.load(unpack(reply.frames), (at) => ({ ...config.practice, at }));
  if (settings.animated) player.play();
}
