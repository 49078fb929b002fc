// /c/<code>/: follows the challenge, works its buttons, and carries a racer to their table.
import "./deadlines.js";
import "../site/link.js";
import { post } from "../shared/api.js";
import { shownName } from "../shared/bots.js";
import { follow } from "../shared/feed.js";
import { gettext, interpolate, isolateName } from "../shared/i18n.js";
import { onRefresh, refresh } from "../shared/live.js";
import { start, startChallenge } from "../shared/start.js";
import { toast } from "../shared/toast.js";
import { act, confirmed } from "./actions.js";
import { drawStandings, outcomeOf } from "./standings.js";
import { inLobby, ownEntry } from "./state.js";
import { followStrict } from "./strict.js";

/** @type {API.Challenge} */
let state = JSON.parse(document.getElementById("state")?.textContent ?? "");
let leaving = false;

/** @param {string} text For screen readers. */
function announce(text) {
  document.getElementById("news")?.replaceChildren(text);
}

function draw() {
  drawStandings(state, Boolean(document.querySelector("[data-unsealed]")));
}

/** Of the rematch that the player may ask for. @type {HTMLInputElement | null} */
let strictBox = null;

function followRematchOptions() {
  const box = /** @type {HTMLInputElement | null} */ (document.querySelector("#rematch-options input"));
  if (box && box !== strictBox) followStrict(box);
  strictBox = box;
}

const lead = () => document.querySelector(".stage-lead")?.textContent ?? "";
let leadSaid = lead();

function announceLead() {
  if (lead() !== leadSaid) announce(lead());
  leadSaid = lead();
}

/** @param {API.Challenge} before */
function announceChanges(before) {
  /** @type {(state: API.Challenge) => import("./state.js").Person[]} */
  const people = ({ entries, waiting }) => [...entries, ...waiting];
  const known = new Set(people(before).map(({ name }) => name));
  const playing = new Set(before.entries.filter(({ status }) => status === "playing").map(({ game }) => game));
  const arrived = people(state).filter(({ name, you, former }) => !you && !former && !known.has(name));
  const finished = state.entries.filter(({ game, status }) => status !== "playing" && playing.has(game));
  const news = [
    ...arrived.map(({ name }) => interpolate(gettext("%(name)s is here"), { name: isolateName(shownName(name)) })),
    ...finished.map((entry) => `${isolateName(shownName(entry.name))}: ${outcomeOf(entry, state.time_counts)}`),
  ];
  if (news.length) announce(news.join(". "));
}

/** @param {API.Challenge} next */
function show(next) {
  if (leaving) return;
  const before = state;
  state = next;
  const own = ownEntry(state);
  // Someone who comes here from a race in progress means to look, and is not sent back. A match has no more to show.
  if (own?.status === "playing" && (inLobby(before) || state.starts_in_ms || state.kind === "match")) {
    leaving = true;
    location.replace(`/games/${own.game}/`);
    return;
  }
  draw();
  announceChanges(before);
  // A host who has gone sends no notification.
  if (state.can_start !== before.can_start) refresh();
}

addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-go], [data-do], [data-challenge]");
  if (!(button instanceof HTMLElement)) return;
  const { go, do: path = "", friend, level, then, challenge: game } = button.dataset;
  if (!(await confirmed(button))) return;
  if (game) return startChallenge(button, { game });
  if (go) return start(button, strictBox ? `${go}?strict=${strictBox.checked}` : go, {});
  act(button, async () => {
    /** @type {API.Challenge} */
    const next = await post(path, { friend, level: level && Number(level) });
    if (then) {
      leaving = true;
      location.replace(then);
    }
    show(next);
    if (!leaving) await refresh();
  });
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches(".rename")) return;
  event.preventDefault();
  const complain = (/** @type {string} */ text) => document.getElementById("rename-error")?.replaceChildren(text);
  const rename = async () => {
    await post(form.action, Object.fromEntries(new FormData(form)));
    complain("");
    form.closest("details")?.removeAttribute("open");
    form.closest("details")?.querySelector("summary")?.focus();
    toast(gettext("Your name has been changed."));
  };
  act(event.submitter ?? form, rename, complain);
});

show(state);
onRefresh(draw);
onRefresh(announceLead);
onRefresh(followRematchOptions);
follow(
  state.socket,
  (message) => message.type === "challenge" && show(message),
  (live) => document.getElementById("offline")?.toggleAttribute("hidden", live),
);
