import re

from tests.examples import LESSONS, ROOT, read


def test_the_index_lists_each_misconception_under_its_lesson_and_section():
    taught = []
    for path in LESSONS:
        prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
        for section in re.split(r"^###? (?=\d+\. )", prose, flags=re.M):
            place = f"[{path.name[:2]} §{section.split('.')[0]}](../notebooks/{path.name})"
            taught += [
                (claim, place) for claim in re.findall(r'Misconception: "(.*?)\.?"', section)
            ]

    glossary = (ROOT / "docs/glossary.md").read_text(encoding="utf-8")
    assert taught
    assert re.findall(r'^\| "(.*)\." \|.*\| (.*) \|$', glossary, flags=re.M) == taught
