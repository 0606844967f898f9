import pytest

from pigasus import child_process
from pigasus.cards.editing import Editor
from pigasus.pieces.animals import ANIMALS
from pigasus.store import Store


@pytest.fixture
def editor():
    with Store.open(None) as store:
        yield Editor(store, ANIMALS)


@pytest.fixture(scope="module")
def without_child():
    """A child takes half a second to start. The tests of the routes and the commands use real ones."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(child_process, "run", lambda task, function, *args: function(*args))
        yield
