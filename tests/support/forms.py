"""The editor without a browser."""

import html
import re


class Editor:
    """One model in the editor. Each method gives the text of the page that follows."""

    def __init__(self, api, workspace, model):
        self._api = api
        self._models = workspace.models
        self.key = workspace.models.create(model, "Made").key

    @property
    def model(self):
        return self._models.get(self.key).model

    def open(self, **place):
        return self._shown(self._api.get(f"/edit/{self.key}", params=place), 200)

    def do(self, action, place=None, *, status=200, **form):
        form |= {"do": action, "version": self._models.get(self.key).version}
        return self._shown(self._api.post(f"/edit/{self.key}", params=place, data=form), status)

    def _shown(self, response, status):
        self.markup = response.text
        text = " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())
        assert response.status_code == status, text
        return text
