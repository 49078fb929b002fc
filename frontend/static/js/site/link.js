// The buttons of site/link.html, wherever and whenever it is put in the page.
import { askNameOnce } from "../shared/ask-name.js";
import { fetchPicture, pictureInTime } from "../shared/picture.js";
import { copy, share } from "../shared/share.js";

function fetchAhead() {
  const box = document.querySelector("[data-picture]");
  if (box instanceof HTMLElement && !box.closest("details:not([open])")) fetchPicture(box.dataset.picture);
}

fetchAhead();
addEventListener("toggle", fetchAhead, { capture: true });

addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element)) return;
  const box = target.closest("[data-link]");
  if (!(box instanceof HTMLElement)) return;
  const { link: url = "", message: text, invitation, picture } = box.dataset;
  if (target instanceof HTMLInputElement) target.select();
  const way = target.closest("[data-share], [data-copy], details:not([open]) > summary");
  if (!way || (invitation !== undefined && !(await askNameOnce()))) return;
  if (way.matches("[data-share]")) share({ text, url, picture: await pictureInTime(picture) });
  else if (way.matches("[data-copy]")) copy(url);
});
