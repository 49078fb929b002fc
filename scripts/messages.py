"""Keeps the translation catalogs: ``python -m scripts.messages update [AREA ...]``, ``compile``.

Each area of the site has catalogs of its own, so that a translator can take one part at a time. `update` needs GNU
gettext; `compile` does not.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "frontend" / "locale"
DOMAINS = ("django", "djangojs")


def languages() -> set[str]:
    return {folder.name for folder in LOCALE.glob("*/*/")}


def area_of(path: Path) -> str:
    """The area that translates a source file, given relative to the project: its app, or the guide."""
    match path.parts:
        case (*folders, _) if "guide" in folders:
            return "guide"
        case ("spiderhub", app, _, *_) | ("frontend", "templates", app, _, *_) | ("frontend", _, "js", app, _, *_):
            return "site" if app == "shared" else app
    return "site"


def _sources() -> list[Path]:
    found = (*ROOT.glob("spiderhub/**/*.py"), *ROOT.glob("frontend/**/*.*"))
    return [path.relative_to(ROOT) for path in found if path.suffix in (".py", ".html", ".txt", ".js")]


AREAS = sorted({area_of(path) for path in _sources()})


def extract(area: str, language: str) -> dict[str, polib.POFile]:
    """The area's catalogs, by domain, as they should be for the source as it is."""
    with tempfile.TemporaryDirectory() as folder:
        for source in _sources():
            if area_of(source) == area:
                (Path(folder) / source).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(ROOT / source, Path(folder) / source)
        made = Path(folder, "locale", language, "LC_MESSAGES")
        made.mkdir(parents=True)
        for known in (LOCALE / area / language / "LC_MESSAGES").glob("*.po"):
            shutil.copy(known, made)
        program = "import django.conf, django.core.management as m; django.conf.settings.configure(); "
        program += "django.setup(); "
        for domain in DOMAINS:
            options = f"locale=[{language!r}], domain={domain!r}, no_location=True, no_obsolete=True, verbosity=0"
            program += f"m.call_command('makemessages', {options}); "
        subprocess.run([sys.executable, "-c", program], cwd=folder, check=True)
        return {path.stem: polib.pofile(path, wrapwidth=0) for path in made.glob("*.po")}


def update(area: str, language: str) -> None:
    """A string that has moved here from another area keeps its translation."""
    everywhere = [entry for path in LOCALE.glob(f"*/{language}/*/*.po") for entry in polib.pofile(path)]
    known = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in everywhere if entry.translated()}
    for domain, catalog in extract(area, language).items():
        for entry in catalog:
            if not entry.translated() and (twin := known.get((entry.msgctxt, entry.msgid, entry.msgid_plural))):
                entry.msgstr, entry.msgstr_plural, entry.flags = twin.msgstr, twin.msgstr_plural, twin.flags
                entry.previous_msgid = entry.previous_msgid_plural = entry.previous_msgctxt = None
        catalog.header = ""
        catalog.metadata_is_fuzzy = False
        kept = {name: value for name, value in catalog.metadata.items() if name in ("Content-Type", "Plural-Forms")}
        catalog.metadata = {"Language": language, **kept}
        path = LOCALE / area / language / "LC_MESSAGES" / f"{domain}.po"
        path.parent.mkdir(parents=True, exist_ok=True)
        catalog.save(str(path))
        print(f"{path.relative_to(ROOT)}: {len(catalog) - len(catalog.translated_entries())} to translate")


def compile_catalogs() -> None:
    for source in LOCALE.rglob("*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            polib.pofile(source).save_as_mofile(str(compiled))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["update", "compile"])
    parser.add_argument("areas", nargs="*", help=f"any of {', '.join(AREAS)} (default: all)")
    parser.add_argument("--language", help="a language to start or update (default: those that exist)")
    options = parser.parse_args()
    if unknown := set(options.areas) - set(AREAS):
        parser.error(f"no such area: {', '.join(unknown)}")
    if options.command == "update":
        for language in [options.language] if options.language else languages():
            for area in options.areas or AREAS:
                update(area, language)
    compile_catalogs()


if __name__ == "__main__":
    main()
