// A round's table: its clock counts down, and its result panel can start the next round.
import { act } from "../challenges/actions.js";
import { post } from "../shared/api.js";
import { all, one } from "../shared/dom.js";

one("#clock").dataset.countsDown = "";

// The reply is not needed: next-round.js takes each player to their game, and a host who sits out has none.
for (const button of all("[data-starts-round]")) {
  button.addEventListener("click", () => act(button, () => post(button.dataset.startsRound ?? "")));
}
