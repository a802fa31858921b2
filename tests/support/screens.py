"""Reading a page without a browser, and pressing its buttons."""

import html
import re


class Screen:
    def __init__(self, client, url):
        self.client = client
        self.reply = client.get(url)

    @property
    def url(self):
        return self._attribute("data-url")

    def press(self, **fields):
        self.reply = self.client.post(self.url, data={"version": self._attribute("data-version"), **fields})
        return self

    def text(self, card=None):
        """Of the whole page, or of the section or form with this id. Empty if there is none."""
        markup = self.reply.text
        if card:
            found = re.search(rf'<(section|form|div)[^>]* id="{card}".*?</\1>', markup, re.DOTALL)
            markup = found[0] if found else ""
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())

    def _attribute(self, name):
        return html.unescape(re.search(rf'{name}="([^"]*)"', self.reply.text)[1])
