// Shows a notice in browsers older than those that package.json names. They all have to parse this, so it is ES5.
// <dialog> came with Safari 15.4 and Firefox 98. `overflow: clip` came with Chrome 90; Safari is let through by Array.at.
if (
  !("showModal" in document.createElement("dialog") && "replaceChildren" in document) ||
  !(CSS.supports("overflow", "clip") || "at" in [])
) {
  document.getElementsByClassName("old-browser")[0].removeAttribute("hidden");
}
