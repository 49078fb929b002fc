"""Reading a rendered page."""

import re
from html.parser import HTMLParser

HINDI = {"Accept-Language": "hi-IN,hi;q=0.9,en;q=0.5"}
COMMANDS = {"spiderhub", "verify", "echo", "xxd", "shasum"}


class Page(HTMLParser):
    """`text` is what a reader or a screen reader meets, on one line."""

    def __init__(self, response):
        super().__init__()
        self.tags, self._pieces = [], []
        self.feed(response.content.decode())
        self.text = " ".join(" ".join(self._pieces).split())

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        self.tags.append((tag, named))
        self._pieces += [named[name] for name in ("aria-label", "alt", "placeholder", "title") if named.get(name)]

    def handle_data(self, data):
        self._pieces.append(data)

    def find(self, tag, **wanted):
        """The attributes of each such tag."""
        return [named for name, named in self.tags if name == tag and wanted.items() <= named.items()]

    @property
    def links(self):
        return [link["href"] for link in self.find("a") if "href" in link]

    @property
    def english_words(self):
        """Lower-case words only, which leaves out names such as SpiderHub."""
        return set(re.findall(r"(?<![\w.])[a-z]{3,}(?![\w.])", self.text)) - COMMANDS
