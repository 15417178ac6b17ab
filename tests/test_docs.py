"""The manual's examples run, in page order, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [
        (token.info, token.content)
        for before, token in zip([tokens[0], *tokens], tokens, strict=False)
        if token.info in ("python", "bash", "sh") and "<!-- not run -->" not in before.content
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    """A page becomes one program, so that its Python blocks share their names."""
    if page.name == "retrieval.md":
        pytest.importorskip("gensim")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    steps = [
        code if language == "python" else f"subprocess.run(['bash', '-e', '-c', {code!r}], check=True)"
        for language, code in examples(page)
    ]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    program = [sys.executable, "-c", "\n".join(["import subprocess", *steps])]
    run = subprocess.run(program, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    tokens = [child for token in MarkdownIt().parse(page.read_text(encoding="utf-8")) for child in token.children or ()]
    for link in filter(None, (token.attrGet("href") or token.attrGet("src") for token in tokens)):
        if not link.startswith("http"):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link
