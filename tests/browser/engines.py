"""Firefox and WebKit, driven over W3C WebDriver, since Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.outside import missing, program

# geckodriver's own defaults already stop updates, reports and most probes. These stop the rest.
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    # The test's server is named by its address, so nothing needs a name looked up.
    "network.dns.disabled": True,
}


def _environment(home):
    """A home of its own, and no proxy."""
    kept = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return {name: value for name, value in kept.items() if not name.startswith("XDG_")} | {"HOME": str(home)}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox", install="Firefox")
    options.add_argument("-headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    # Given no path, Selenium would download a driver.
    path = program("geckodriver", install="geckodriver")
    # Without this variable, a released Firefox ignores `services.settings.server`.
    service = FirefoxService(path, env=_environment(home) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"})
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    """WebKitGTK's MiniBrowser, which makes no request of its own."""
    path = program("WebKitWebDriver", install="webkit2gtk-driver")
    browser = next(Path("/usr").glob("lib/*/webkit2gtk-*/MiniBrowser"), None) or missing("MiniBrowser is missing")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with _virtual_display() as display:
        # Software painting is many times quicker than an emulated graphics card.
        screen = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        no_desktop = {"NO_AT_BRIDGE": "1", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        service = WebKitService(path, env=_environment(home) | screen | no_desktop)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _virtual_display():
    command = [program("Xvfb", install="xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()
