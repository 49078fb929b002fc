// What the oldest supported browsers can do, by MDN's compatibility data. package.json names those browsers.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { oldestBrowsers } = require("../../package.json");

export const data = require("@mdn/browser-compat-data");

/** Orders versions such as "15.4" and "≤37". One that was never released comes after them all. */
function rank(version) {
  const [, major, minor = 0] = /^≤?(\d+)(?:\.(\d+))?/.exec(version) ?? [null, Infinity];
  return major * 1000 + Number(minor);
}

/**
 * The oldest browsers that lack a feature.
 * @param {any} feature An entry of `data`. Nothing lacks one that the data does not list.
 * @param {(prefix: string) => boolean} [hasPrefixed] Whether the source also spells it with this vendor prefix.
 * @returns {string[]}
 */
export function lacking(feature, hasPrefixed = () => false) {
  if (!feature?.__compat) return [];
  const works = (support, version) =>
    !(support.flags || support.alternative_name) &&
    (!support.prefix || hasPrefixed(support.prefix)) &&
    rank(support.version_added) <= rank(version) &&
    rank(support.version_removed) > rank(version);
  return Object.entries(oldestBrowsers)
    .filter(([name, version]) => ![feature.__compat.support[name]].flat().some((each) => works(each, version)))
    .map(([name, version]) => `${name} ${version}`);
}
