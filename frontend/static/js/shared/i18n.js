// Translations. A page names the areas whose strings it needs with {% js_catalog "area" %}; English needs no catalog.

/**
 * Each catalog's script adds to this, and may run before or after this module.
 * @type {{texts: Record<string, string | string[]>, plural: (n: number) => number}}
 */
const catalog = /** @type {any} */ (globalThis).catalog ?? { texts: {}, plural: () => 0 };
Object.assign(globalThis, { catalog });

/** @param {string} text A literal, so that the catalog's extractor finds it. */
export function gettext(text) {
  return /** @type {string} */ (catalog.texts[text] ?? text);
}

/** @param {string} context Tells apart two meanings of one English text. @param {string} text */
export function pgettext(context, text) {
  return /** @type {string} */ (catalog.texts[`${context}\x04${text}`] ?? text);
}

/** @param {string} one @param {string} many @param {number} count */
export function ngettext(one, many, count) {
  return catalog.texts[one]?.[catalog.plural(count)] ?? (count === 1 ? one : many);
}

/**
 * Fill placeholders: `interpolate(gettext("Rank %(rank)s"), { rank: 3 })`.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%%|%\((\w+)\)[sd]/g, (_, name) => (name ? String(values[name]) : "%"));
}
