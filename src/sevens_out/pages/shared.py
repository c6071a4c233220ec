"""What the routes share: the saved games, those that are on screen, and whatever runs them."""

from jinja2 import BaseLoader

from sevens_out.pages.rendering import Templates
from sevens_out.pages.rooms import Rooms
from sevens_out.pages.runner import Runner
from sevens_out.storage.store import Store


class Pages:
    """Used from the event loop alone, so nothing here needs a lock."""

    def __init__(self, store: Store, runner: Runner, loader: BaseLoader | None = None) -> None:
        self.store = store
        self.runner = runner
        self.rooms = Rooms(store, runner)
        self.templates = Templates(runner, loader)
