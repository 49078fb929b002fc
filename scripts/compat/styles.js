import { parse, walk } from "css-tree";
import { data, lacking } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

/** A page loses only polish without these, so they need no fallback. */
const POLISH = [
  "accent-color",
  "color-scheme",
  "cursor",
  "forced-color",
  "overscroll-behavior",
  "scrollbar-",
  "text-size-adjust",
  "text-wrap",
  "user-select: all",
];

const UNITS = [
  [/^cq/, types.length.container_query_length_units],
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^sv/, types.length.viewport_percentage_units_small],
];
const FUNCTIONS = { ...types["basic-shape"], ...types.gradient, ...types.color, ...types };

/** The feature that a node uses, and how to name it. */
function featureOf(node, { declaration, atrule }) {
  switch (node.type) {
    case "Atrule":
      return [`@${node.name}`, atRules[node.name]];
    case "Feature":
      return [`(${node.name})`, atRules[atrule.name]?.[node.name]];
    case "FeatureRange":
      return ["a range in a query", atRules.media.range_syntax];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`:${node.name}`, selectors[node.name]];
    case "Nth":
      return [":nth-child(… of …)", node.selector && selectors["nth-child"].of_syntax];
    case "Declaration":
      return [node.property, properties[node.property]];
    case "Identifier":
      return [`${declaration?.property}: ${node.name}`, properties[declaration?.property]?.[node.name]];
    case "Function":
      return [`${node.name}()`, FUNCTIONS[node.name]];
    case "Dimension":
      return [node.unit, UNITS.find(([pattern]) => pattern.test(node.unit))?.[1] ?? types.length[node.unit]];
    default:
      return [];
  }
}

/**
 * What a style sheet uses that an oldest browser lacks. Allowed are whatever is inside `@supports`, a value that follows
 * a fallback for its property, and a property beside the prefixed one that the browser knows.
 * @param {string} source
 */
export function checkStyles(source) {
  const found = [];
  const textOf = ({ loc }) => source.slice(loc.start.offset, loc.end.offset);
  const report = (node, name, browsers) => browsers.length && found.push({ line: node.loc.start.line, name, browsers });
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const word = node.type === "Declaration" ? textOf(node) : String(node.name);
    if (POLISH.some((start) => word.startsWith(start)) || /^-(webkit|moz)-/.test(word)) return walk.skip;
    if (node.type === "Rule") {
      for (const child of node.block.children) {
        if (child.type !== "Declaration") report(child, "a nested rule", lacking(selectors.nesting));
      }
    }
    const siblings = this.block?.children.toArray() ?? [];
    const declared = (property) => siblings.find((each) => each.property === property);
    // A browser keeps a value with var() in it without reading it, so an earlier one is no fallback for that.
    const { declaration } = this;
    const followsFallback = declaration && node !== declaration && declared(declaration.property) !== declaration;
    if (followsFallback && !/^--|var\(/.test(textOf(declaration))) return;
    const [name, feature] = featureOf(node, this);
    const property = node.property ?? declaration?.property;
    const browsers = lacking(feature, (prefix) => Boolean(declared(prefix + property)));
    if (report(node, name, browsers)) return walk.skip;
  });
  return found;
}
