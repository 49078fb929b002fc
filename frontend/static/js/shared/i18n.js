// Translations, from Django's JavaScript catalog. Every page runs it before its modules, except in English.

/** @type {Record<"gettext" | "pgettext" | "ngettext", (...parts: (string | number)[]) => string> | undefined} */
const django = /** @type {any} */ (globalThis).django;

/** @param {string} text A literal, so that the catalog's extractor finds it. */
export function gettext(text) {
  return django?.gettext(text) ?? text;
}

/** @param {string} context Tells apart two meanings of one English text. @param {string} text */
export function pgettext(context, text) {
  return django?.pgettext(context, text) ?? text;
}

/** @param {string} one @param {string} many @param {number} count */
export function ngettext(one, many, count) {
  return django?.ngettext(one, many, count) ?? (count === 1 ? one : many);
}

/**
 * Fill placeholders: `interpolate(gettext("Rank %(rank)s"), { rank: 3 })`.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%%|%\((\w+)\)[sd]/g, (_, name) => (name ? String(values[name]) : "%"));
}
