import assert from "node:assert/strict";
import { test } from "node:test";
import { isolateName } from "../../frontend/static/js/shared/i18n.js";

test("a right-to-left name is isolated, and its own marks cannot end that", () => {
  const names = ["דנה", "علي 7", "\u2069דנה\u202e", "आशा", "Asha\u202e"];
  const expected = ["\u2068דנה\u2069", "\u2068علي 7\u2069", "\u2068דנה\u2069", "आशा", "Asha"];
  assert.deepEqual(names.map(isolateName), expected);
});
