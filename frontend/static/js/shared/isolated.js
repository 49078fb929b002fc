/**
 * Run one part of a page. If it throws, the other parts still run, and the error is still reported as uncaught.
 * @template T @param {() => T} part @returns {T | undefined}
 */
export function isolated(part) {
  try {
    return part();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
