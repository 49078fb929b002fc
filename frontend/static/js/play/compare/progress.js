/** Two games' progress by move: a chart of runs and a chart of cards turned, each with a line for both players. */

import { all, one, write } from "../../shared/dom.js";
import { load } from "../page/load.js";
import { Chart } from "../replay/chart.js";

/** Where each count stands in a point of `progress`, after the moves. @type {Record<string, number>} */
const PLACES = { runs: 1, turned: 2 };

/** By path, so that one reply's success does not hide why another failed. @type {Map<string, string>} */
const errors = new Map();

/** @template Reply @param {string} path @returns {Promise<Reply | null>} */
export function loadPart(path) {
  return load(path, (text) => {
    errors.set(path, text);
    write(one("#progress-error"), [...errors.values()].find(Boolean) ?? "");
  });
}

/** @returns {Promise<{charts: Chart[], partedAt: number | null} | null>} */
export async function drawProgress() {
  const root = one("#progress");
  /** @type {API.Comparison | null} */
  const reply = await loadPart(root.dataset.url ?? "");
  root.removeAttribute("aria-busy");
  if (!reply) return null;
  const progress = /** @type {number[][][]} */ (reply.progress);
  const highest = (/** @type {number} */ place) => Math.max(1, ...progress.flat().map((point) => point[place]));
  for (const label of all("[data-last]", root)) write(label, highest(0));
  const charts = all(".chart", root).map((element) => {
    const { count = "" } = element.dataset;
    const [chart, place] = [new Chart(element, highest(0)), PLACES[count]];
    const [own, other] = progress.map((points) => points.map((point) => [point[0], point[place]]));
    chart.line("own", own, highest(place));
    chart.line("other", other, highest(place));
    write(one(`[data-most=${count}]`, root), highest(place));
    return chart;
  });
  return { charts, partedAt: reply.parted_at };
}
