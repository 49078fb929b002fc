"""One sweep of a page through both themes, both languages, and the widest and narrowest screens."""

from tests.browser.checks import DESKTOP, axe_findings, scrolls_sideways


def faults_in_looks(page, path, ready="body"):
    """axe sees it light, wide and in English, then dark, narrow and in Hindi. Both languages must fit 320 px."""
    faults = []
    for language, theme in (("en", "light"), ("hi", "dark")):
        page.context.add_cookies([{"name": "django_language", "value": language, "domain": "127.0.0.1", "path": "/"}])
        page.emulate_media(color_scheme=theme)
        page.goto(path)
        page.locator(ready).wait_for()
        assert page.locator(f"html[lang={language}][data-theme={theme}]").count() == 1
        page.evaluate("document.fonts.ready.then(() => {})")
        if language == "en":
            page.set_viewport_size(DESKTOP["viewport"])
            faults += axe_findings(page)
        page.set_viewport_size({"width": 320, "height": 640})
        if language == "hi":
            faults += axe_findings(page)
        if scrolls_sideways(page):
            faults.append(f"scrolls sideways in {language}")
    return faults
