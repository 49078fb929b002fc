/** The page for a replay, or for a deal's solution. */

import { one } from "../../shared/dom.js";
import { load } from "../page/load.js";
import { setUpPage } from "../page/page.js";
import { unpack } from "./frames.js";
import { Player } from "./player.js";

const { table, settings, config } = setUpPage();
const player = new Player(table, config.urls.start);
/** @type {Promise<API.Replay | null>} */
const loading = load(config.urls.frames, (text) => table.messages.setText(one("#trouble"), text));
loading.then((reply) => {
  if (!reply) return;
  player.load(unpack(reply.frames), (at) => ({ ...config.practice, at }));
  if (settings.animated) player.play();
});
