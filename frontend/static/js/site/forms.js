// A blocking script, so that it hears of a form that is sent, or a button that is pressed, before the page's modules have loaded.
{
  const KEY_COOKIE = "spiderhub_form_key";
  const KEY_SECONDS = 3600;
  /** Controls that a module works. A table's are left out, since it shows no cards until then. */
  const SCRIPTED = ".site button[type=button], [data-with-friends], [data-reserve], [data-link] summary";
  let loaded = false;
  /** @type {(() => void) | undefined} */
  let pressWaiting;

  /** @param {string} name */
  const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1];

  /** The server's reply to a form deletes this cookie. Until one arrives, however the player tries again, it is the same. */
  function idempotencyKey() {
    const key = cookie(KEY_COOKIE) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is asynchronous, and too new.
    document.cookie = `${KEY_COOKIE}=${key}; max-age=${KEY_SECONDS}; path=/; samesite=lax`;
    return key;
  }

  /** @param {HTMLFormElement} form @param {string} name @param {string} value */
  function setField(form, name, value) {
    const field = form.querySelector(`[name=${name}]`) ?? form.appendChild(document.createElement("input"));
    Object.assign(field, { type: "hidden", name, value });
  }

  /** Keep the first press until the modules can hear it. @param {Event} event @param {HTMLElement | null} button @param {() => void} press */
  function hold(event, button, press) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (pressWaiting) return;
    button?.setAttribute("aria-busy", "true");
    pressWaiting = () => {
      button?.removeAttribute("aria-busy");
      press();
    };
  }

  /** @param {MouseEvent} event */
  function holdEarlyPress(event) {
    const button = !loaded && event.target instanceof Element && event.target.closest(SCRIPTED);
    if (button instanceof HTMLElement) hold(event, button, () => button.click());
  }

  /** @param {SubmitEvent} event */
  function prepare(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    // The browser can post a form by itself, but a script must settle the device's casual games before a player leaves.
    const needsScript = form.method === "get" || form.querySelector("[data-logs-out], [data-deletes]");
    if (needsScript && !loaded) {
      const button = event.submitter;
      // compat: Safari before 16 has only the button to press.
      hold(event, button, () => (button ? button.click() : form.requestSubmit?.()));
    } else if (form.method === "post") {
      setField(form, "idempotency_key", idempotencyKey());
      // Logging in, in another tab, changes the token.
      const token = cookie("csrftoken");
      if (token) setField(form, "csrfmiddlewaretoken", token);
    }
  }

  addEventListener("click", holdEarlyPress, { capture: true });
  addEventListener("submit", prepare, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    loaded = true;
    pressWaiting?.();
  });
}
