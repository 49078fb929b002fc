/** The tutorial's page: joins the table to one step after another. */

import { refusalText } from "../play/game/refusals.js";
import { setUpPage } from "../play/page/page.js";
import { playSound } from "../play/page/sound.js";
import { describeAction, describeChange } from "../play/table/descriptions.js";
import { addShortcuts } from "../play/table/shortcuts.js";
import { all, one, write } from "../shared/dom.js";
import { nextIn, stepIn } from "./address.js";
import { Attempt } from "./attempt.js";
import { noteLearned } from "./learned.js";

/** How long a move that was not asked for lies on the table before it is taken back. */
const DETOUR_MS = 700;

const { table, settings, config } = setUpPage();
const { messages } = table;
/** @type {import("./attempt.js").Step[]} */
const steps = config.steps;
const [panel, advice, nextButton, onward] = ["#step", "#advice", "#next-step", "#onward"].map((id) => one(id));
const emptyTable = table.view;

let number = 0;
let attempt = new Attempt(steps[0]);
let detour = 0;

/** @param {string} name */
function wordsFor(name) {
  const { content } = /** @type {HTMLTemplateElement} */ (one("#words"));
  return content.querySelector(`[data-for=${name}]`)?.textContent ?? refusalText(name);
}

/** @param {number} wanted */
function open(wanted) {
  clearTimeout(detour);
  [number, attempt] = [wanted, new Attempt(steps[wanted])];
  history.replaceState(null, "", `#${number + 1}`);
  for (const field of all(".switches [name=next]")) field.setAttribute("value", location.href);
  write(one("#step-number"), number + 1);
  write(one("#step-title"), attempt.step.title);
  one("#previous-step").setAttribute("aria-disabled", String(!number));
  messages.say(one("#step-heading").textContent ?? "");
  // A step is dealt afresh, and is not a rearrangement of the last.
  table.show(emptyTable, { animate: false });
  table.show(attempt.view, { animate: false });
  showTask();
}

function showTask() {
  const { task, step } = attempt;
  const last = number === steps.length - 1;
  const hadFocus = panel.contains(document.activeElement);
  table.playable = Boolean(task);
  write(one("#task"), task?.text ?? step.rule);
  messages.say(task?.text ?? `${wordsFor("done")} ${step.rule}`);
  panel.hidden = false;
  panel.classList.toggle("done", !task);
  advice.hidden = true;
  // The first move and the stock are new ways to act, so they are shown unasked.
  const novel = Boolean(task) && (!number || task?.action[0] === "deal");
  one("#step-keys").hidden = !novel;
  if (novel) pointTheWay();
  one("#hint").setAttribute("aria-disabled", String(!task));
  [nextButton.hidden, onward.hidden] = [Boolean(task) || last, Boolean(task) || !last];
  for (const [at, dot] of all("#progress span").entries()) {
    dot.className = at < number || (at === number && !task) ? "passed" : at === number ? "current" : "";
  }
  if (!task) (last ? onward : nextButton).focus();
  else if (hadFocus) one('.pile[tabindex="0"]').focus();
  if (!task && last) noteLearned();
}

function pointTheWay() {
  if (attempt.task && table.playable) table.suggest(attempt.task.action);
}

function hint() {
  if (!attempt.task || !table.playable) return;
  pointTheWay();
  messages.say(describeAction(attempt.view, attempt.task.action));
}

/** It stays until the task is done, since a beginner reads slowly. @param {string} why */
function advise(why) {
  write(advice, wordsFor(why));
  advice.hidden = false;
  messages.say(wordsFor(why));
  hint();
}

/** @param {import("./attempt.js").Action} action @param {import("../play/rules.js").View} view Where it leads. */
function showBriefly(action, view) {
  const intoGap = action[0] === "move" && !attempt.view.columns[action[2]].up.length;
  table.playable = false;
  table.show(view);
  advise(intoGap ? "gap" : "allowed");
  detour = setTimeout(() => {
    table.playable = true;
    table.show(attempt.view);
    table.whenSettled(hint);
  }, DETOUR_MS);
}

/** @param {import("../play/rules.js").Action} action */
function act(action) {
  if (!table.playable || action[0] === "undo" || action[0] === "resign") return;
  const before = attempt.view;
  const { asked, refusal, after } = attempt.try(action);
  playSound(refusal ? "refused" : after.runs.length ? "run" : action[0], settings);
  if (!asked) return refusal ? advise(refusal) : showBriefly(action, after);
  if (!refusal) {
    table.playable = Boolean(attempt.task);
    table.show(after);
    messages.say(describeChange(before, action, after));
  }
  table.whenSettled(showTask);
  if (refusal) pointTheWay();
}

function goOn() {
  if (number < steps.length - 1) open(number + 1);
  else onward.click();
}

const next = nextIn(location.href);
if (next) {
  for (const link of [onward, one("#leave")]) link.setAttribute("href", next.href);
  for (const words of all("[data-if]", onward)) words.hidden = words.dataset.if !== "next";
  import("./summons.js").then(({ awaitStart }) => awaitStart(next.pathname)).catch(() => {});
}

table.onIntent = act;
table.onMiss = advise;
table.keepClearOf(one(".standing"));
for (const button of [nextButton, one("#skip-step")]) button.addEventListener("click", goOn);
one("#previous-step").addEventListener("click", () => number && open(number - 1));
one("#hint").addEventListener("click", hint);
addShortcuts(table, { d: () => act(["deal"]), h: hint, s: () => messages.say(one("#task").textContent ?? "") });
addEventListener("hashchange", () => open(stepIn(location.href, steps.length)));
open(stepIn(location.href, steps.length));
