import { gettext, interpolate } from "../shared/i18n.js";
import { percentage } from "../shared/percentage.js";
import { tally } from "./outbox.js";

/** What a result panel says of the player's games with so many suits, or "" if they have none. @param {number} suits */
export function winRateText(suits) {
  const { played, won } = tally(suits);
  if (!played) return "";
  const rate = percentage(won, played);
  return interpolate(gettext("Win rate %(rate)s%% (%(won)s of %(played)s)"), { rate, won, played });
}
