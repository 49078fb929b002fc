/** A sentence for every code with which the table, the rules or the server says no. */

import { gettext, interpolate, ngettext } from "../../shared/i18n.js";

/** @param {string} code */
export function refusalText(code) {
  /** @type {Record<string, string>} */
  const reasons = {
    face_down: gettext("Move the cards on top to turn this one up."),
    no_home: gettext("No column takes that. It needs a card that is one higher, or an empty column."),
    not_a_run: gettext("Cards move together only as a descending run of one suit."),
    does_not_fit: gettext("A card goes on one that is one higher, such as a 6 on a 7, or into an empty column."),
    empty_column: gettext("Fill every empty column before you deal."),
    too_few_cards: gettext("Too few cards are left to fill every column, so you cannot deal. Undo to go back."),
    stock_empty: gettext("The stock is empty."),
    nothing_to_undo: gettext("There is nothing to undo."),
    strict: gettext("This game has no hints, and no undoing a move that showed a card."),
    undoing: gettext("One moment: your undo is still on its way."),
    game_over: gettext("This game has ended."),
    too_many_actions: gettext("This game has reached its limit of 10,000 actions. You can still resign."),
    ranked_unfinished: gettext("Finish your ranked game on this deal first."),
    undo_offline: gettext("Undoing further needs the connection. Try again when it is back."),
    offline: gettext("Hints need the connection. Try again when it is back."),
    too_fast: gettext("That was a lot of hints at once. Try again in a moment."),
    preparing: gettext("The coach is still starting. Ask again in a minute."),
    busy: gettext("The server is busy. Try again in a moment."),
  };
  return reasons[code] ?? gettext("The server did not take that. Nothing has changed.");
}

/** @param {number} count @param {"elsewhere" | "expired"} cause */
export function droppedText(count, cause) {
  const expired = ngettext(
    "This deal closed before %(count)s move made here was saved, so it does not count.",
    "This deal closed before %(count)s moves made here were saved, so they do not count.",
    count,
  );
  // An action whose reply was lost may have been stored before the game went on elsewhere.
  const elsewhere = ngettext(
    "This game has moved on in another tab or on another device. %(count)s unsaved move made here may not have counted.",
    "This game has moved on in another tab or on another device. %(count)s unsaved moves made here may not have counted.",
    count,
  );
  return interpolate(cause === "expired" ? expired : elsewhere, { count });
}
