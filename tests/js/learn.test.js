import assert from "node:assert/strict";
import { test } from "node:test";
import { nextIn, stepIn } from "../../frontend/static/js/learn/address.js";

const HERE = "https://spider.test/learn/";
const nextOf = (next) => nextIn(`${HERE}?${new URLSearchParams({ next })}`)?.href ?? null;

test("next is followed if it is a path of this site", () => {
  for (const path of ["/", "/c/abc/", "/play/?suits=2#top"]) assert.equal(nextOf(path), `https://spider.test${path}`);
});

test("any other next is ignored", () => {
  const elsewhere = ["https://other.test/", "//other.test", "/\\other.test", "/\t/other.test", "/.//other.test"];
  const noPath = ["", "c/abc/", " /c/abc/", "javascript:alert(1)", "https://spider.test/", "//spider.test/", "//["];
  for (const next of [...elsewhere, ...noPath]) assert.equal(nextOf(next), null, next);
  assert.equal(nextIn(HERE), null);
});

test("an address that names no step opens the first", () => {
  const steps = ["#1", "#8", "", "#0", "#9", "#2.5", "#main"].map((hash) => stepIn(HERE + hash, 8));
  assert.deepEqual(steps, [0, 7, 0, 0, 0, 0, 0]);
});
