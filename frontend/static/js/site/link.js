// The buttons of site/link.html, wherever and whenever it is put in the page.
import { copy, share } from "../shared/share.js";

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const box = target.closest("[data-link]");
  if (!(box instanceof HTMLElement)) return;
  const { link: url = "", message: text } = box.dataset;
  if (target.closest("[data-share]")) share({ text, url });
  else if (target.closest("[data-copy]")) copy(url);
  else if (target instanceof HTMLInputElement) target.select();
});
