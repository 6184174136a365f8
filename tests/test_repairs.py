"""Lesson 08 folds its repairs away, so nbval never runs them."""

import re

from tests.examples import LESSONS, read, run


def test_each_folded_repair_gives_the_auc_that_it_states():
    lesson = LESSONS[8]
    sources, stated = [], {}
    for cell in read(lesson).cells:
        if cell.cell_type == "code":
            sources.append(cell.source)
        elif repair := re.search(r"AUC is[a-z ]* (0\.\d\d).*```python\n(.*)```", cell.source, re.S):
            stated[len(sources)] = float(repair[1])
            sources.append(repair[2])

    cells = run(sources, lesson.parent).cells
    found = {i: round(float(cells[i].outputs[0].data["text/plain"]), 2) for i in stated}
    assert len(stated) == sum(source.startswith("# Find the bug") for source in sources)
    assert found == stated
