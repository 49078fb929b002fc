// Syntax and browser APIs. The language's own methods, such as Array.at, take types to find: tsconfig.json's `lib` does that.
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { data, lacking } from "./support.js";

const { api, javascript } = data;

/** The newest edition whose syntax the oldest browsers all read, class fields aside. */
const EDITION = 2022;
const OBJECTS = { document: "Document", navigator: "Navigator", crypto: "Crypto", window: "Window", self: "Window" };
const PAGE_INTERFACES = /^(Document|Node|Element|HTML\w*Element|(UI|Mouse|Pointer|Keyboard|Submit)?Event|Animation)$/;

/** Members that no element or event has in the oldest browsers, so that the name alone gives them away. */
const newMembers = new Map();
for (const [owner, members] of Object.entries(api)) {
  if (PAGE_INTERFACES.test(owner)) for (const name of Object.keys(members)) newMembers.set(name, members[name]);
}
for (const members of [...Object.values(api), ...Object.values(javascript.builtins)]) {
  for (const name of Object.keys(members))
    if (newMembers.has(name) && !lacking(members[name]).length) newMembers.delete(name);
}

function memberOf({ object, property: { name } }, ours) {
  if (object.name in OBJECTS) return api[OBJECTS[object.name]][name] ?? api[name];
  if (/^[A-Z]/.test(object.name ?? "")) return api[object.name]?.[`${name}_static`];
  return ours.has(name) ? undefined : newMembers.get(name);
}

/** `feature?.()` and `feature?.member` do nothing where it is missing. */
const isOptional = (node, parent) => parent.optional && (parent.callee ?? parent.object) === node;

/**
 * What a script uses that an oldest browser lacks. A use is allowed before `?.`, or in a statement whose comment starts
 * with "compat:" and says what happens without it.
 * @param {string} source
 */
export function checkScript(source) {
  const comments = [];
  const tree = parse(source, { ecmaVersion: EDITION, sourceType: "module", locations: true, onComment: comments });
  const excused = comments.filter(({ value }) => /^\s*compat: \S/.test(value)).map(({ loc }) => loc.end.line + 1);
  const found = [];
  const report = (path, name, feature) => {
    const browsers = lacking(feature);
    if (!browsers.length || path.slice(1).some(({ loc }) => excused.includes(loc.start.line))) return;
    found.push({ line: path.at(-1).loc.end.line, name, browsers });
  };

  const ours = new Set();
  const note = ({ key }) => ours.add(key.name);
  ancestor(tree, {
    Property: note,
    PropertyDefinition: note,
    MethodDefinition: note,
    VariablePattern: ({ name }) => ours.add(name),
    ImportSpecifier: ({ local }) => ours.add(local.name),
  });

  ancestor(tree, {
    Identifier(node, path) {
      if (ours.has(node.name) || isOptional(node, path.at(-2))) return;
      report(path, node.name, Object.hasOwn(api, node.name) ? api[node.name] : api.Window[node.name]);
    },
    MemberExpression(node, path) {
      if (node.computed || node.property.type !== "Identifier" || isOptional(node, path.at(-2))) return;
      report(path, `.${node.property.name}`, memberOf(node, ours));
    },
    Literal(node, path) {
      const lookbehind = javascript.regular_expressions.lookbehind_assertion;
      if (/\(\?<[=!]/.test(node.regex?.pattern)) report(path, "a lookbehind", lookbehind);
    },
    StaticBlock: (_, path) => report(path, "a static block", javascript.classes.static.initialization_blocks),
    BinaryExpression(node, path) {
      if (node.left.type === "PrivateIdentifier") report(path, "#name in", javascript.classes.private_class_fields_in);
    },
  });
  return found;
}
