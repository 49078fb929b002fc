/** A sentence for every code with which the table, the rules or the server says no. */

import { gettext } from "../../shared/i18n.js";

/** @param {string} code */
export function refusalText(code) {
  /** @type {Record<string, string>} */
  const reasons = {
    face_down: gettext("Move the cards on top to turn this one up."),
    no_home: gettext("No column takes that. It needs a card one rank higher, or an empty column."),
    not_a_run: gettext("Cards move together only as a descending run of one suit."),
    does_not_fit: gettext("A card goes on a card one rank higher, or into an empty column."),
    empty_column: gettext("Fill every empty column before you deal."),
    too_few_cards: gettext("Too few cards are left to fill every column, so you cannot deal. Undo to go back."),
    stock_empty: gettext("The stock is empty."),
    nothing_to_undo: gettext("There is nothing to undo."),
    undoing: gettext("One moment: your undo is still on its way."),
    game_over: gettext("This game has ended."),
    too_many_actions: gettext("This game has reached its limit of 10,000 actions. You can still resign."),
    ranked_unfinished: gettext("Finish your ranked game on this deal first."),
    overruled: gettext("This game has moved on in another tab. The table now shows where it stands."),
    offline: gettext("Hints need the connection. Try again when it is back."),
    too_fast: gettext("That was a lot of hints at once. Try again in a moment."),
    busy: gettext("The server is busy. Try again in a moment."),
  };
  return reasons[code] ?? gettext("The server did not take that. Nothing has changed.");
}
