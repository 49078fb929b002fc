import { gettext, interpolate } from "../shared/i18n.js";
import { tally } from "./outbox.js";

export { sendFinished } from "./outbox.js";

/** What a result panel says of the player's games with so many suits, or "" if they have none. @param {number} suits */
export function winRateText(suits) {
  const { played, won } = tally(suits);
  if (!played) return "";
  // As on the profile, it is 0 only with no win, and 100 only with no loss.
  const rate = Math.min(Math.max(Math.round((100 * won) / played), won ? 1 : 0), won < played ? 99 : 100);
  return interpolate(gettext("Win rate %(rate)s%% (%(won)s of %(played)s)"), { rate, won, played });
}
