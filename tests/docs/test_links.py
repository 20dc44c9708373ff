import re
from importlib.util import find_spec
from urllib.parse import urlsplit

from tests.docs.pages import DOCS, MANUAL, ROOT, each_page, links, spans
from workbench.ui.dialogs.manual import page_html


@each_page
def test_links_lead_somewhere(page):
    for link in map(urlsplit, links(page)):
        if link.scheme:
            continue
        target = (page.parent / link.path).resolve() if link.path else page
        assert target.exists(), link.path
        assert page not in MANUAL or target in MANUAL, f"the window cannot show {link.path}"
        assert not link.fragment or f'id="{link.fragment}"' in page_html(target.read_text("utf-8")), link.geturl()


@each_page
def test_images_exist_and_are_described(page):
    for image in spans(page, "image"):
        assert (page.parent / image.attrs["src"]).resolve() in (DOCS / "images").iterdir()
        assert image.content


@each_page
def test_modules_and_paths_named_in_passing_exist(page):
    for code in spans(page, "code_inline"):
        if module := re.search(r"python3? -m ([\w.]+)", code.content):
            assert find_spec(module[1]), code.content
        if re.fullmatch(r"(workbench|tests|installer|resources|docs|\.ci)/[a-z0-9_./-]*", code.content):
            assert (ROOT / code.content).exists()


def test_the_contents_list_every_page():
    assert {page.name for page in MANUAL} - set(links(DOCS / "index.md")) == {"index.md"}


def test_every_image_is_shown():
    pages = [ROOT / "README.md", *MANUAL]
    shown = {page.parent / image.attrs["src"] for page in pages for image in spans(page, "image")}
    assert shown == set((DOCS / "images").iterdir())
