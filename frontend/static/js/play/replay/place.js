/** The reader's place in a review. It is kept in the history's entry, so that Back and a reload return to it. */

/** @param {{view?: number, lesson?: number}} place */
export const remember = (place) => history.replaceState({ ...history.state, ...place }, "");

/** @param {"view" | "lesson"} part @returns {number} */
export const recall = (part) => history.state?.[part] ?? 0;
