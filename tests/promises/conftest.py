from contextlib import closing

import pytest

from harness.command import Command
from harness.serving import Device, Server
from tests.in_process.helpers import LinkApp
from tests.promises.data_file import DataFile


@pytest.fixture(scope="package")
def served_home(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="package")
def server(served_home):
    """One for all, since it is slow to start. A test that counts people names its own."""
    with closing(Server(Command(served_home))) as server:
        yield server


@pytest.fixture
def saved(server, served_home):
    return DataFile(served_home)


@pytest.fixture(scope="package")
def host(server):
    return server.host()


@pytest.fixture(scope="package")
def stranger(server):
    return server.stranger()


@pytest.fixture(scope="package")
def _device(server):
    return server.stranger()


@pytest.fixture
def guest(_device, saved):
    """It joins afresh, since another test may have changed the code."""
    _device.cookies.clear()
    assert _device.get(f"/j/{saved.settings()['join code']}").status_code == 303
    return _device


@pytest.fixture
def teacher(host):
    yield host
    host.post("/lesson/end")


@pytest.fixture
def link_app(home):
    """The same routes on an empty file, and quick where the server would start a process."""
    with Device(transport=LinkApp(home), base_url="https://site.test") as device:
        yield device
