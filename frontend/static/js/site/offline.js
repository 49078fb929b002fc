// The offline page stands at the address that failed, so reloading returns the player to where they were going.
const CHECK_MS = 5000;

async function returnIfOnline() {
  const response = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  if (response?.ok) location.reload();
}

document.querySelector("[data-reload]")?.addEventListener("click", () => location.reload());
if (!location.pathname.endsWith("/offline/")) {
  addEventListener("online", returnIfOnline);
  setInterval(returnIfOnline, CHECK_MS);
}
