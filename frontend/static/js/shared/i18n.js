// Translations, from Django's JavaScript catalog. Every page runs it before its modules, except in English.

/** @type {Record<"gettext" | "pgettext" | "ngettext", (...parts: (string | number)[]) => string> | undefined} */
const django = /** @type {any} */ (globalThis).django;

// The blocks that Unicode sets aside for such scripts, and the right-to-left mark.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefe\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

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

/**
 * A name for plain text, where a right-to-left one would reorder the figures beside it. In markup, use `verbatim`.
 * @param {string} name
 */
export function isolateName(name) {
  const bare = name.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
  return RIGHT_TO_LEFT.test(bare) ? `\u2068${bare}\u2069` : bare;
}
