/** The house bots' names in the page's language. spiderhub/accounts/house_bots.py has the same for templates. */

import { gettext, pgettext } from "./i18n.js";

/** @param {number} level */
export const botName = (level) =>
  [
    pgettext("house bot", "Mite"),
    pgettext("house bot", "Hopper"),
    pgettext("house bot", "Weaver"),
    pgettext("house bot", "Wolf"),
    pgettext("house bot", "Widow"),
  ][level - 1];

/** Only a house bot's name can end in "(bot)". @param {string} name Any player's, as the API gives it. */
export function shownName(name) {
  const level = ["Mite", "Hopper", "Weaver", "Wolf", "Widow"].findIndex((each) => name === `${each} (bot)`) + 1;
  return level ? `${botName(level)} (${gettext("bot")})` : name;
}
