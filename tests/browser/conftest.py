import pytest

from tests.browser.harness import chromium, serving, settle


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("store")


@pytest.fixture(scope="session")
def address(store):
    with serving(store) as (address, _):
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens an address in a fresh browser profile. Any console error or outside request fails the test."""
    contexts, faults = [], []

    def visit(address, width=1366, height=768, tolerate=(), **options):
        tolerated = [tolerate] if isinstance(tolerate, str) else tolerate

        def note_error(message):
            if message.type == "error" and not any(text in message.text for text in tolerated):
                faults.append(message.text)

        def note_request(request):
            if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
                faults.append(request.url)

        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("console", note_error)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_request)
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit, address):
    """The Explore page, as a new visitor finds it."""
    page = visit(address)
    settle(page)
    return page
