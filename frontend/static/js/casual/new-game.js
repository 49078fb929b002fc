/** Choosing, restarting and giving up casual games. */

import { askToGiveUp } from "../play/game/give-up.js";
import { closeDialogs } from "../play/page/dialogs.js";
import { addShortcuts } from "../play/table/shortcuts.js";
import { get } from "../shared/api.js";
import { all, one } from "../shared/dom.js";
import { DOUBLE_TAP_MS } from "../shared/double-tap.js";
import { chooseSuits, chosenSuits } from "../shared/suits.js";
import { chosenGrade, nextDeal, restock, SUIT_COUNTS } from "./deals.js";
import { read, save } from "./storage.js";

const RETRY_MS = 5000;

/** @param {import("../play/session/session.js").Session} session @param {import("./local-transport.js").LocalTransport} transport @param {import("../play/table/table.js").Table} table */
export function setUpNewGames(session, transport, table) {
  const { messages } = table;
  const [dealing, noDeal, otherGrade] = [one("#dealing"), one("#no-deal"), one("#other-grade")];
  const otherSuits = document.getElementById("other-suits");
  const notes = otherSuits ? [noDeal, otherGrade, otherSuits] : [noDeal, otherGrade];
  /** Only the latest request is carried out, however long an earlier one takes. */
  let requests = 0;
  let shown = "";

  /** @param {number} suits */
  async function start(suits) {
    const [request, { mark }] = [++requests, transport];
    closeDialogs();
    const slow = setTimeout(() => messages.toggle(dealing, true), 400);
    const deal = await nextDeal(suits).catch(() => null);
    clearTimeout(slow);
    if (request !== requests) return;
    messages.toggle(dealing, false);
    messages.toggle(noDeal, !deal);
    if (deal) {
      chooseSuits(suits);
      transport.begin(deal, mark);
      const dealt = transport.mark !== mark && !transport.current?.position.seq;
      messages.toggle(otherGrade, dealt && ![deal.grade, ""].includes(chosenGrade()));
      if (mark) restock();
    } else if (!transport.current) setTimeout(() => request === requests && start(suits), RETRY_MS);
  }

  /** A game with no move is not worth a question, and is not a loss. @param {string} kind @param {() => void} then */
  function giveUp(kind, then) {
    if (session.position?.status === "playing" && session.position.seq) askToGiveUp(kind, then);
    else then();
  }

  function restart() {
    requests += 1;
    closeDialogs();
    const game = transport.current?.game;
    if (game) transport.begin(game.deal, transport.mark, game.target);
  }

  /** Play the cards of a shared result, unless they are on the table already. @param {string} code */
  async function startShared(code) {
    if (transport.current?.game.target?.code === code && session.position?.status === "playing") return;
    const request = ++requests;
    /** @type {Promise<API.SharedResult>} */
    const asked = get(`/api/shares/${encodeURIComponent(code)}`);
    const shared = await asked.catch(() => null);
    if (request !== requests) return;
    // Its own page says why: the link has been revoked, it is not a casual game's, or the site cannot be reached.
    if (!shared?.casual) return location.replace(`/s/${encodeURIComponent(code)}/`);
    const { casual: deal, ...target } = shared;
    giveUpOnArrival(() => transport.begin(deal, transport.mark, target));
  }

  /** A kept page opens so soon that the second half of a double tap on a link could answer the question. @param {() => void} then */
  function giveUpOnArrival(then) {
    const agree = one("#give-up .danger");
    agree.toggleAttribute("disabled", true);
    setTimeout(() => agree.toggleAttribute("disabled", false), DOUBLE_TAP_MS);
    giveUp("new", then);
  }

  const lastSuits = () =>
    SUIT_COUNTS.find((suits) => suits === (session.state?.suits ?? chosenSuits() ?? read("suits"))) ?? 1;

  for (const button of all("[data-new-game]")) {
    button.addEventListener("click", () => giveUp("new", () => start(Number(button.dataset.newGame) || lastSuits())));
  }
  addShortcuts(table, { f2: () => giveUp("new", () => start(lastSuits())) });
  for (const button of all("#restart, #try-again")) button.addEventListener("click", () => giveUp("restart", restart));
  for (const button of all("[data-resign]")) {
    button.addEventListener("click", () => giveUp("resign", () => session.act(["resign"])));
  }
  const grade = /** @type {HTMLSelectElement} */ (one("#grade"));
  grade.value = chosenGrade();
  grade.addEventListener("change", () => save("grade", grade.value));
  for (const note of notes) {
    one("button", note).addEventListener("click", () => messages.toggle(note, false));
  }

  session.on("change", () => {
    const { state } = session;
    if (!state) return;
    const playing = state.status === "playing";
    const now = `${state.id} ${playing} ${state.seq > 0}`;
    if (now === shown) return;
    // A question must not outlive the game that it was about, which another tab may end.
    if (shown) closeDialogs();
    shown = now;
    for (const note of notes) messages.toggle(note, false);
    for (const element of all("[data-while-playing]")) element.hidden = !playing;
    for (const element of all("[data-once-begun]")) element.hidden = !playing || !state.seq;
    one("#restart").hidden = !state.seq;
    for (const words of all("[data-for-suits]")) words.hidden = words.dataset.forSuits !== String(state.suits);
    for (const words of all("[data-for-grade]")) words.hidden = words.dataset.forGrade !== state.grade;
    for (const button of all("#new-game [data-new-game]")) {
      button.autofocus = button.classList.toggle("primary", button.dataset.newGame === String(state.suits));
    }
  });

  /** Call this once the session has started. `?suits=N` asks for a new game, once, and `?shared=CODE` for one that was sent. */
  return function openFirstGame() {
    const query = new URLSearchParams(location.search);
    const [wanted, shared] = [SUIT_COUNTS.find((suits) => String(suits) === query.get("suits")), query.get("shared")];
    if (location.search) history.replaceState(null, "", location.pathname);
    // A suit count's page is known by its address, since offline it is the kept copy of the casual page.
    const featured = SUIT_COUNTS.find((suits) => location.pathname.includes(`/${suits}-suit`));
    const { state } = session;
    if (shared) startShared(shared);
    else if (!state) start(wanted ?? featured ?? lastSuits());
    else if (wanted) {
      if (state.seq || wanted !== state.suits) giveUpOnArrival(() => start(wanted));
    } else if (featured && featured !== state.suits) {
      if (!state.seq || state.status !== "playing") start(featured);
      else if (otherSuits) messages.toggle(otherSuits, true);
    }
  };
}
