import { gettext, interpolate } from "../shared/i18n.js";
import { percentage } from "../shared/percentage.js";
import { tally } from "./outbox.js";

/** As in site/statistics.py. */
const FEWEST_FOR_A_RATE = 5;

/** What a result panel says of the player's games with so many suits, or "" while a rate would mean nothing. @param {number} suits */
export function winRateText(suits) {
  const { played, won } = tally(suits);
  if (played < FEWEST_FOR_A_RATE || !won) return "";
  const rate = percentage(won, played);
  return interpolate(gettext("Win rate %(rate)s%% (%(won)s of %(played)s)"), { rate, won, played });
}
