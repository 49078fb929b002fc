// The "With friends" form: in the sheet of site/with_friends.html, or as the page /challenges/new/.
import { unreachableText } from "../shared/api.js";
import { all, one } from "../shared/dom.js";
import { absorbSecondTap } from "../shared/double-tap.js";
import { startChallenge } from "../shared/start.js";
import { chosenSuits, followSuits } from "../shared/suits.js";
import { followStrict } from "./strict.js";

const form = /** @type {HTMLFormElement} */ (one("#new-challenge"));
const sheet = form.closest("dialog");
const [who, suits] = ["who", "suits"].map((name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name)));
const strict = /** @type {HTMLInputElement} */ (one("[name=strict]", form));
const refusal = one("#refusal", form);

/** The friend whom the sheet was opened for, and the id of the button that named them. */
let named = { friend: "", opener: "" };

const chosenFriend = () => named.friend || new FormData(form).get("friend");

function fit() {
  for (const part of all("[data-for]", form)) part.hidden = !part.dataset.for?.split(" ").includes(who.value);
  for (const button of all(".actions button", form)) {
    button.toggleAttribute("disabled", who.value === "friend" && !chosenFriend());
  }
}

/** The sheet is the same for everyone, which keeps the pages that include it cheap. The form's own page has the list. */
async function fetchFriends() {
  const html = await fetch(form.action)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const list = new DOMParser().parseFromString(html, "text/html").getElementById("which-friend");
  if (list) one("#which-friend", form).replaceChildren(...list.childNodes);
  else refusal.textContent = unreachableText();
  fit();
}

/** @param {HTMLDialogElement} dialog @param {HTMLElement} opener */
function name(dialog, opener) {
  named = { friend: opener.dataset.withFriends ?? "", opener: opener.id };
  one("h2 bdi", dialog).textContent = named.friend;
  one("[data-if-named]", dialog).hidden = !named.friend;
  for (const part of all("[data-unless-named]", dialog)) part.hidden = Boolean(named.friend);
}

form.addEventListener("change", ({ target }) => {
  refusal.textContent = "";
  fit();
  if (sheet && target instanceof HTMLInputElement && target.value === "friend") fetchFriends();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { page } = one("[name=who]:checked", form).dataset;
  if (page) return location.assign(page);
  const button = event.submitter ?? one(".primary", form);
  const race = who.value === "race" || button.matches("[name=race]");
  const terms = {
    suits: Number(suits.value),
    race,
    strict: strict.checked,
    hours: race ? undefined : Number(new FormData(form).get("hours")),
    friend: who.value === "friend" ? chosenFriend() : undefined,
  };
  refusal.textContent = "";
  startChallenge(button, terms, (message) => refusal.replaceChildren(message));
});

if (sheet) {
  addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    if (event.target.closest("#friends-sheet [data-close]")) sheet.close();
    const opener = event.target.closest("[data-with-friends]");
    if (!(opener instanceof HTMLElement)) return;
    event.preventDefault();
    name(sheet, opener);
    who.value = named.friend ? "friend" : "link";
    suits.value = String(chosenSuits() ?? suits.value);
    refusal.textContent = "";
    fit();
    sheet.showModal();
    // On a phone, the sheet's main button may now lie under the finger.
    if (event.detail) absorbSecondTap(event);
  });
  // The friend may be renamed while the sheet is open.
  document.addEventListener("refreshed", () => {
    const opener = document.getElementById(named.opener);
    if (opener) name(sheet, opener);
  });
}

followSuits(form);
// A result's link names its own suits.
suits.value = (!sheet && new URLSearchParams(location.search).get("suits")) || suits.value;
followStrict(strict);
fit();
// Coming back to the page restores the choices without a change event.
addEventListener("pageshow", fit);
