"""A slider step in real JupyterLab, from the key press to the frame after the picture is ready."""

import statistics
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from benchmarks.measure import duration, race, ratio, table
from rocteach import datasets, explore
from tools.lab import Lab, jupyterlab

PRESSES = 18
WATCH = """output => {
    window.step = new Promise((done, fail) => {
        setTimeout(() => fail(new Error("the picture did not change")), 10000);
        let pressed;
        addEventListener("keydown", e => pressed = e.timeStamp, {once: true, capture: true});
        const picture = () => [...output.querySelectorAll("img:not(.rocteach-still)")].at(-1);
        const before = picture().src;
        const watcher = new MutationObserver(async () => {
            if (!picture() || picture().src === before) return;
            watcher.disconnect();
            await picture().decode();
            requestAnimationFrame(() => done((performance.now() - pressed) / 1000));
        });
        watcher.observe(output, {subtree: true, childList: true, attributes: true});
    });
}"""


def step_time(lab: Lab, output) -> float:
    output.locator("img:not(.rocteach-still)").last.scroll_into_view_if_needed()
    handle, times = output.get_by_role("slider").first, []
    handle.focus()
    for key in (["ArrowRight"] * 3 + ["ArrowLeft"] * 3) * (PRESSES // 6):
        lab.page.wait_for_timeout(150)
        output.evaluate(WATCH)
        lab.page.keyboard.press(key)
        times.append(lab.page.evaluate("window.step"))
    return statistics.median(times)


def in_the_browser(lab: Lab, names=explore.__all__) -> Iterator[list[str]]:
    root = str(Path(__file__).parents[1])
    for name in names:
        lab.run_cells(
            f"{name}.ipynb",
            f"import sys; sys.path.append({root!r}); from benchmarks.explorers import *",
            f"ours({name!r})",
            f"with_interact({name!r}, new_figure=True)",
            f"with_interact({name!r}, new_figure=False)",
        )
        outputs = lab.page.locator(".jp-Cell-outputArea")
        ours, *peers = (step_time(lab, outputs.nth(index)) for index in (1, 2, 3))
        yield [f"`{name}`", duration(ours), *(f"{duration(t)} ({ratio(t / ours)})" for t in peers)]
        lab.close()


def stepper(rows: int):
    sample = datasets.normal_scores(rows // 2, rows // 2, auc=0.85, random_state=0)
    (slider,) = explore.threshold(*sample).controls
    stops = cycle(range(0, len(slider.options), 7))
    return lambda: setattr(slider, "index", next(stops))


def report() -> str:
    head = ["Explorer", "rocteach", "`interact`, new figure", "`interact`, one kept figure"]
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab:
        browser = table(head, in_the_browser(lab))
    small, large = race(stepper(10**3), stepper(10**6), rounds=15)
    return (
        f"{browser}\n\nIn Python, a threshold step takes {duration(small)} on 1,000 rows and "
        f"{duration(large)} on 1,000,000 ({ratio(large / small)})."
    )
