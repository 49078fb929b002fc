"""The checks in `make lint` that hold scripts and styles to the oldest supported browsers."""

import json
import re
import subprocess

from tests.outside import ROOT, missing, program

NEW_STYLES = {
    "a:has(b) { color: red }": ":has",
    "a { width: 40cqmin }": "cqmin",
    "a { rotate: 3deg }": "rotate",
    "@keyframes a { to { scale: 2 } }": "scale",
    "a { color: color-mix(in srgb, red, blue) }": "color-mix()",
    "a { height: 1px; height: calc(100dvh - var(--a)) }": "dvh",
    "a { overflow: clip }": "overflow: clip",
    "a { user-select: none }": "user-select",
    "a { & b { color: red } }": "a nested rule",
    "@media (width < 5rem) { a { color: red } }": "a range in a query",
    "@layer a { b { color: red } }": "@layer",
}
NEW_SCRIPTS = {
    "structuredClone({});": "structuredClone",
    "AbortSignal.timeout(1);": ".timeout",
    "crypto.randomUUID();": ".randomUUID",
    "document.body.inert = true;": ".inert",
    "/(?<=a)b/;": "a lookbehind",
    "class A { static {} }": "a static block",
}
GUARDED_STYLES = [
    "@supports selector(:has(b)) { a:has(b) { color: red } }",
    "a { height: 100vh; height: 100dvh }",
    "a { -webkit-user-select: none; user-select: none }",
]
GUARDED_SCRIPTS = [
    "AbortSignal.timeout?.(1);",
    "// compat: nothing is shared.\nif (navigator.share) {\n  navigator.share({});\n}",
]


def node(*arguments):
    if not (ROOT / "node_modules" / "css-tree").exists():
        missing("the lint tools are missing: install Node.js and run `npm ci`")
    return subprocess.run([program("node", install="Node.js"), *arguments], cwd=ROOT, capture_output=True, text=True)


def check(folder, styles, scripts):
    """Runs the check on a file for each source, and gives its exit status and what it names in each."""
    sources = [*styles, *scripts]
    for number, source in enumerate(sources):
        (folder / f"{number}.{'css' if source in styles else 'js'}").write_text(source)
    done = node("scripts/compat/check.js", folder)
    named = re.findall(r"(\d+)\.\w+:\d+: (.*) is not in", done.stderr)
    return done.returncode, {sources[int(number)]: name for number, name in named}


def test_what_an_oldest_browser_lacks_is_named(tmp_path):
    assert check(tmp_path, NEW_STYLES, NEW_SCRIPTS) == (1, NEW_STYLES | NEW_SCRIPTS)


def test_what_has_a_fallback_is_allowed(tmp_path):
    assert check(tmp_path, GUARDED_STYLES, GUARDED_SCRIPTS) == (0, {})


def test_the_type_check_knows_no_method_that_is_too_new(tmp_path):
    (tmp_path / "new.js").write_text('[1].at(0); Object.hasOwn({}, "a"); [1].findLast(Boolean); [1].flat();')
    (tmp_path / "tsconfig.json").write_text(json.dumps({"extends": str(ROOT / "tsconfig.json"), "include": ["*.js"]}))
    done = node("node_modules/.bin/tsc", "--project", tmp_path)
    assert re.findall(r"Property '(\w+)' does not exist", done.stdout) == ["at", "hasOwn", "findLast"]


def test_the_readme_names_the_browsers_that_are_checked():
    oldest = json.loads((ROOT / "package.json").read_text())["oldestBrowsers"]
    stated = "Chrome {chrome}, Android WebView {webview_android}, Safari {safari}, iOS {safari_ios} and "
    stated += "Firefox {firefox}"
    assert stated.format(**oldest) in " ".join((ROOT / "README.md").read_text().split())
