"""What nbval does not see: the shape of the lessons, their links, and cells run out of order."""

import base64
import io
import json
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

import rocteach as rt
from rocteach import explore
from tests.examples import FIVE, LESSONS, ROOT, output_text, read, with_solutions

PAGES = sorted(
    path
    for pattern in ("*.md", "d*/*.md", "zh/d*/*.md", "zh/notebooks/*.ipynb")
    for path in ROOT.glob(pattern)
)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_saved_clean(path):
    notebook = read(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    assert not re.search(r"nbval[-_]|/home/|/tmp/", path.read_text(encoding="utf-8"), flags=re.I)
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        if "<img" in output.get("data", {}).get("text/html", ""):
            assert re.search(r'alt="[^"]{30,}"', output.data["text/html"])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_explorer_has_a_question_a_still_and_an_answer(path):
    cells = read(path).cells
    places = [i for i, cell in enumerate(cells) if re.search(r"^explore\.", cell.source, re.M)]
    assert places
    for i in places:
        assert "**Predict.**" in cells[i - 1].source
        assert "<img" in cells[i].outputs[-1].data["text/html"]
        assert cells[i + 1].metadata.tags == ["answer"]


def test_every_explorer_is_in_a_lesson():
    sources = "".join(cell.source for path in LESSONS for cell in read(path).cells)
    assert set(re.findall(r"explore\.(\w+)\(", sources)) == set(explore.__all__)


def test_the_worked_examples_are_shown():
    patients = output_text(read(LESSONS[1]))
    assert all(text in patients for text in ("recall 0.75\n", "FPR 0.083", "precision 0.857"))
    five = output_text(read(LESSONS[2]))
    assert repr(rt.threshold_table(*FIVE)) in five and "\nTrue\n" in five


def test_lesson_05s_pair_is_always_told_apart_and_has_an_auc_of_a_half():
    text = "\n".join(cell.source for cell in read(LESSONS[5]).cells)
    rows = re.findall(r"^\| \*\*a (?:cat|dog)\*\* \| (.*) \|$", text, flags=re.M)
    proba = np.array([row.split(" | ") for row in rows], dtype=float)
    assert proba.sum(axis=1) == pytest.approx([1, 1]) and proba.argmax(axis=1).tolist() == [0, 1]
    assert [roc_auc_score([k == 0, k == 1], proba[:, k]) for k in (0, 1)] == [0, 1]
    assert "the pair's AUC is 0.5" in text


def test_lesson_09_gives_the_true_auc_of_its_noisy_model():
    text = "\n".join(cell.source for cell in read(LESSONS[9]).cells)
    noise = float(re.search(r"better \+ rng.normal\(0, ([\d.]+)", text)[1])
    assert f"by 0.950 to {norm.cdf(norm.ppf(0.95) / np.hypot(1, noise)):.3f}." in text


def test_lesson_11_gives_the_interval_of_a_ratio_that_rests_on_two_false_alarms():
    reach = np.exp(1.96 * np.sqrt(1 / 40 - 1 / 100 + 1 / 2 - 1 / 100))  # on the log scale
    interval = f"LR+ 20, 95% interval {20 / reach:.0f} to {20 * reach:.0f}"
    assert interval in output_text(read(LESSONS[11]))


def anchors(page):
    """As JupyterLab spells them in a notebook, and as GitHub does in a page."""
    if page.suffix == ".ipynb":
        text = "\n".join(cell.source for cell in read(page).cells if cell.cell_type == "markdown")
        return [heading.replace(" ", "-") for heading in re.findall(r"^#+ (.*)", text, flags=re.M)]
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), flags=re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("path", PAGES + LESSONS, ids=lambda path: str(path.relative_to(ROOT)))
def test_no_dead_links(path):
    text = re.sub(r"(`+).*?\1", "", path.read_text(encoding="utf-8"), flags=re.S)  # less its code
    dead = []
    for target, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w.-]*)\)", text):
        page = path.parent / target if target else path
        if not page.exists():
            dead.append(target)
        elif anchor and not {anchor, anchor.lower()} & set(anchors(page)):
            dead.append(anchor)
    assert dead == []


def test_the_readme_example_prints_the_readme_table(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", readme, flags=re.S)[1], {})
    assert f"```text\n{capsys.readouterr().out}```" in readme
    assert [text.get_text() for text in plt.gca().texts] == [
        "inf",
        "0.9",
        "0.8",
        "0.6",
        "0.4",
        "0.3",
    ]


def words(cell):
    """Every output, less its pictures and the ids that each widget gets anew."""
    outputs = json.dumps([output.get("text") or output.data for output in cell.outputs])
    return re.sub(r"\b[0-9a-f]{32}\b|iVBOR[\w+/=]+", "", outputs)


def pixels(cell):
    pictures = (base64.b64decode(png) for png in re.findall(r"iVBOR[\w+/=]+", str(cell.outputs)))
    grey = [np.ravel(Image.open(io.BytesIO(picture)).convert("L")) for picture in pictures]
    return np.concatenate([[], *grey])


def same(first, again):
    a, b = pixels(first), pixels(again)
    # A line that falls between two pixels can land on either.
    return words(first) == words(again) and a.shape == b.shape and np.sum(abs(a - b) > 40) < 40


@pytest.fixture(scope="module")
def kernel():
    """One for all the lessons, which spares each of them the imports."""
    manager = KernelManager(client_class="jupyter_client.asynchronous.AsyncKernelClient")
    manager.start_kernel(cwd=LESSONS[0].parent)
    yield manager
    manager.shutdown_kernel(now=True)


def run_afresh(sources, kernel):
    notebook = new_notebook(cells=[new_code_cell(source) for source in ["%reset -f", *sources]])
    client = NotebookClient(notebook, km=kernel, coalesce_streams=True)
    try:
        return client.execute().cells[1:]
    finally:
        client.kc.stop_channels()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_any_cell_can_be_run_again(path, kernel):
    sources = with_solutions(read(path))
    # Backwards, so that each cell meets whatever the later ones left behind.
    cells = run_afresh(sources + sources[::-1], kernel)
    pairs = zip(cells[: len(sources)], cells[::-1], strict=False)
    assert [first.source for first, again in pairs if not same(first, again)] == []
