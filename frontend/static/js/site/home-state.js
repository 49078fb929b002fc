// A blocking script, so that the home page is first painted as this device will leave it. It marks the root with the
// picked suits, and with how far the device has come: new, learned (the tutorial), played, or resuming a casual game.
// It cannot import, so it names the keys of shared/suits.js, learn/learned.js and casual/storage.js itself.
{
  const CASUAL = "spiderhub.casual.1.";
  const marks = document.documentElement.dataset;
  marks.suits = document.currentScript?.dataset.usualSuits;
  marks.device = "new";

  const progress = () => {
    const game = JSON.parse(localStorage.getItem(`${CASUAL}game`) ?? "null");
    if (game?.actions?.length) return game.status === "playing" ? "resuming" : "played";
    const hasEnded = (/** @type {string} */ key) => key.startsWith(`${CASUAL}finished.`) || key === `${CASUAL}sent`;
    if (Object.keys(localStorage).some(hasEnded)) return "played";
    return localStorage.getItem("spiderhub.learned") ? "learned" : "new";
  };

  const mark = () => {
    try {
      marks.suits = ["1", "2", "4"].find((suits) => suits === localStorage.getItem("suits")) ?? marks.suits;
      marks.device = progress();
    } catch {
      // Storage is blocked or damaged, so only what the server knows is shown.
    }
  };

  mark();
  addEventListener("storage", mark);
  addEventListener("pageshow", mark);
}
