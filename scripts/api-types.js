// Reads the API's OpenAPI description, and prints its schemas as TypeScript declarations: `make api-types`.

import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const BANNER = `// Generated from the API's description by \`make api-types\`. To change a type, change its Struct in Python.

export as namespace API;`;

const { components } = await json(process.stdin);
const names = Object.keys(components.schemas).sort();
const anySchema = { anyOf: names.map((name) => ({ $ref: `#/components/schemas/${name}` })), components };
const options = { bannerComment: BANNER, additionalProperties: false, style: { printWidth: 120 } };
process.stdout.write(await compile(anySchema, "AnySchema", options));
