// A form is sent once. A second tap on "Create my account" would be told that the first had taken the name.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.querySelector("[aria-busy]")) return event.preventDefault();
  const button = event.submitter;
  button?.setAttribute("aria-busy", "true");
  const rest = () => button?.removeAttribute("aria-busy");
  addEventListener("pagehide", rest, { once: true });
  // The player may stop a page that is not loading, and must then be able to try again.
  setTimeout(rest, 10_000);
});

/** @type {HTMLElement | null} */ (document.querySelector("[aria-invalid=true]"))?.focus();
