/** Sends the moves that a closed page left on this device, with no table. */

import { droppedText } from "../game/refusals.js";
import { GameStore, gamesWithUnsentMoves } from "./game-store.js";
import { Session } from "./session.js";
import { SocketTransport } from "./socket-transport.js";

/** @type {Set<string>} */
const sending = new Set();

/** Each game gets one try. What is not acknowledged stays stored. @param {(text: string) => void} report Hears of moves that cannot count. */
export function sendUnsentMoves(report) {
  for (const id of gamesWithUnsentMoves(window)) {
    if (sending.has(id)) continue;
    sending.add(id);
    const transport = new SocketTransport(`/ws/games/${id}`, 0);
    const session = new Session(transport, new GameStore(id, window));
    session.on("change", () => {
      if (!session.offline && session.pending.length) return;
      transport.close();
      sending.delete(id);
      if (!session.offline) document.dispatchEvent(new Event("moves-sent"));
    });
    session.on("dropped", (count, cause) => report(droppedText(count, cause)));
    session.start();
  }
}
