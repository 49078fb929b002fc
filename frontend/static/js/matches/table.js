// What a match adds to the game page: a clock that counts down, and the verdict in the result panel.
import "./start.js";
import { one } from "../shared/dom.js";

const RETRY_MS = 3000;

const page = one("#verdict").dataset.page ?? "";
let newest = 0;

/** The verdict is worded once, on the match's page. */
async function showVerdict() {
  const turn = ++newest;
  const html = await fetch(page)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (turn !== newest) return;
  const verdict = new DOMParser().parseFromString(html, "text/html").getElementById("verdict");
  if (!verdict) setTimeout(showVerdict, RETRY_MS);
  else if (verdict.innerHTML !== one("#verdict").innerHTML) one("#verdict").replaceChildren(...verdict.childNodes);
}

one("#clock").dataset.countsDown = "";
addEventListener("standings", (event) => {
  /** @type {{void: boolean, entries: {you: boolean, status: string}[]}} */
  const match = /** @type {CustomEvent} */ (event).detail;
  const playing = match.entries.some(({ you, status }) => you && status === "playing");
  one("#void").hidden = !(playing && match.void);
  if (!playing) showVerdict();
});
