"""The two ways to reach the pages, so that one test can play on both."""

from itertools import count

from harness.command import Command
from harness.hosting import ask


class Served:
    def __init__(self, cli, device, server):
        self._cli, self._device, self._root = cli, device, server.url

    def url(self, path=""):
        return self._root + path

    def open(self, path="", *size, **options):
        self.page = self._device(self.url(path), *size, **options)
        return self.page

    def visit(self, path):
        self.page.goto(self.url(path))

    @property
    def saved(self):
        """The command, on what the page has saved."""
        return self._cli


class OnTheSite(Served):
    """Games that a test has set up with the command get there as a backup, and come back as one."""

    def __init__(self, cli, device, file_host):
        super().__init__(cli, device, file_host)
        self._copies = count()

    def url(self, path=""):
        return f"{self._root}#/{path}" if path else self._root

    def open(self, path="", *size, **options):
        super().open("", *size, **options)
        if path or self._cli.home.exists():
            self.visit(path)
        return self.page

    def visit(self, path):
        if self._cli.home.exists():
            self._cli("export", "--all", "-o", file := self._cli.home / "there.json")
            ask(self.page, "/import", file.read_text("utf-8"))
        before = self.page.query_selector("main")
        self.page.goto(f"{self._root}#/{path}")
        before.wait_for_element_state("hidden")

    @property
    def saved(self):
        cli = Command(self._cli.home.with_name(f"back-{next(self._copies)}"))
        (file := cli.home.with_suffix(".json")).write_text(ask(self.page, "/export.json"), "utf-8")
        cli("import", file)
        return cli
