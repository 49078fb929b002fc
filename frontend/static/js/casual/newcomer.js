/** Whether the player has yet to win a game of any kind, on any device. */

import { tally } from "./outbox.js";
import { askForOwner, currentOwner } from "./owners.js";
import { read, save } from "./storage.js";

/** As far as this device knows. A win is recorded apart from the statistics, which a logout or a fresh start empties. */
export function isNewcomer() {
  const [winner, owner] = [read("winner"), currentOwner()];
  if (winner && (winner === owner || !owner)) return false;
  if (![1, 2, 4].some((suits) => tally(suits).won)) return true;
  save("winner", owner ?? true);
  return false;
}

/** Learn of a win that was made elsewhere. It never rejects. */
export async function askForWins() {
  const reply = await askForOwner().catch(() => null);
  if (reply?.owner?.has_won) save("winner", reply.owner.id);
}
