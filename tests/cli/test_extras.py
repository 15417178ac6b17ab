"""Without an optional library, the message names an extra that really installs it."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from tests.dumps import GARDEN

EXTRAS = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]["optional-dependencies"]
STEPS = [
    ("datasets", "from voicear_datasets import load_ar"),
    ("datasets", "from voicear_datasets import SOSum"),
    ("datasets", "from voicear_datasets import StackExchangeQA"),
    ("datasets", "import voicear_datasets.metrics.sentence_ranking"),
    ("datasets", "import voicear_datasets.metrics.sentence_selection"),
    ("datasets", "import voicear_datasets.metrics.summary_rouge"),
    ("datasets", "main(['evaluate', 'reformulation', '--data', 'rows.csv'])"),
    ("duckdb", f"main(['build', {str(GARDEN)!r}, '--out', 'out'])"),
    ("fastapi", "main(['serve', '--port', '0'])"),
]
PROGRAM = f"""
import sys
from voicear_cli.main import main
for library, step in {STEPS!r}:
    sys.modules[library] = None
    try:
        exec(step)
    except ImportError as error:
        print(error, file=sys.stderr)
"""


def installs(extra):
    for requirement in EXTRAS[extra]:
        if included := re.fullmatch(r"voicear\[(.+)\].*", requirement):
            yield from (library for other in included[1].split(",") for library in installs(other))
        else:
            yield re.match(r"[\w-]+", requirement)[0]


def test_each_missing_library_names_an_extra_that_has_it(tmp_path):
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True)
    for (library, step), message in zip(STEPS, done.stderr.splitlines(), strict=True):
        named = re.search(r'pip install "\.\[(\w+)\]" +# in a clone', message)
        assert named and library in installs(named[1]), (step, message)


def test_on_python_3_14_no_other_extra_needs_gensim():
    def needed(extra):
        for requirement in map(Requirement, EXTRAS[extra]):
            if not requirement.marker or requirement.marker.evaluate({"python_version": "3.14"}):
                others = requirement.extras if requirement.name == "voicear" else ()
                yield from (requirement.name, *(name for other in others for name in needed(other)))

    assert [extra for extra in EXTRAS if "gensim" in needed(extra)] == ["word2vec"]


def test_asking_needs_no_extra():
    """Its matcher exports a sentence encoder on first use."""
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert {"sentence-transformers", "bm25s", "faiss-cpu"} <= {Requirement(one).name for one in project["dependencies"]}
