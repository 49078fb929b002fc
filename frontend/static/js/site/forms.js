// A blocking script, so that it hears of a form that is sent before the page's modules have loaded.
{
  const KEY_COOKIE = "spiderhub_form_key";
  const KEY_SECONDS = 3600;
  let loaded = false;
  /** @type {(() => void) | undefined} */
  let sendWaiting;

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

  /** @param {SubmitEvent} event */
  function prepare(event) {
    const form = /** @type {HTMLFormElement} */ (event.target);
    // The browser can post a form by itself, but a script must settle the device's casual games before a player leaves.
    const needsScript = form.method === "get" || form.querySelector("[data-logs-out], [data-deletes]");
    if (needsScript && !loaded) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (sendWaiting) return;
      const button = event.submitter;
      button?.setAttribute("aria-busy", "true");
      sendWaiting = () => {
        button?.removeAttribute("aria-busy");
        // compat: Safari before 16 has only the button to press.
        if (button) button.click();
        else form.requestSubmit?.();
      };
    } else if (form.method === "post") {
      setField(form, "idempotency_key", idempotencyKey());
      // Logging in, in another tab, changes the token.
      const token = cookie("csrftoken");
      if (token) setField(form, "csrfmiddlewaretoken", token);
    }
  }

  addEventListener("submit", prepare, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    loaded = true;
    sendWaiting?.();
  });
}
