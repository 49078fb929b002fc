/** Long searches, run in slices between the page's other work. */

/** A player who is making moves needs no search, so it waits for a pause. */
const FIRST_PAUSE_MS = 300;
/** The longest that a search holds up a tap. */
const SLICE_MS = 4;

/**
 * @template Result
 * @param {Generator<void, Result>} search @param {(result: Result) => void} onDone @returns {() => void} Cancels it.
 */
export function runInSlices(search, onDone) {
  let timer = setTimeout(slice, FIRST_PAUSE_MS);

  function slice() {
    const until = performance.now() + SLICE_MS;
    let step = search.next();
    while (!step.done && performance.now() < until) step = search.next();
    if (step.done) onDone(step.value);
    else timer = setTimeout(slice);
  }

  return () => clearTimeout(timer);
}
