"""A slider step in real JupyterLab, from the key press to the frame after the picture is ready."""

import random
import statistics
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from benchmarks.measure import duration, race, ratio, table
from rocteach import datasets, explore
from tools.lab import Lab, jupyterlab

STEPS = (["ArrowRight"] * 3 + ["ArrowLeft"] * 3) * 3
JUMPS = ["End", "Home"] * 5
WATCH = """output => {
    window.step = new Promise((done, fail) => {
        setTimeout(() => fail(new Error("the picture did not change")), 10000);
        let pressed;
        addEventListener("keydown", e => pressed = e.timeStamp, {once: true, capture: true});
        const picture = () => output.querySelector(".rocteach-front:not([hidden])")
            ?? output.querySelector(".jp-RenderedImage");
        const images = () => [...picture().querySelectorAll("img")];
        const look = () => images().map(image => image.src).join();
        const before = look();
        const watcher = new MutationObserver(async () => {
            if (!picture() || look() === before) return;
            watcher.disconnect();
            await Promise.all(images().map(image => image.decode().catch(() => {})));
            requestAnimationFrame(() => done((performance.now() - pressed) / 1000));
        });
        watcher.observe(output, {subtree: true, childList: true, attributes: true});
    });
}"""


def step_time(lab: Lab, output, keys=STEPS) -> float:
    output.locator("img:visible").last.scroll_into_view_if_needed()
    handle, times = output.get_by_role("slider").first, []
    handle.focus()
    for key in keys:
        lab.page.wait_for_timeout(random.uniform(150, 167))  # at any moment within a frame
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
            f"forgetful({name!r})",
            f"with_interact({name!r}, new_figure=True)",
            f"with_interact({name!r}, new_figure=False)",
        )
        outputs = lab.page.locator(".jp-Cell-outputArea")
        ours, *peers = (step_time(lab, outputs.nth(index)) for index in (1, 2, 3))
        against = [f"{duration(peer)} ({ratio(peer / ours)})" for peer in peers]
        jump = step_time(lab, outputs.nth(1), JUMPS)
        yield [f"`{name}`", duration(ours), *against, duration(jump)]
        lab.close()


def stepper(rows: int):
    sample = datasets.normal_scores(rows // 2, rows // 2, auc=0.85, random_state=0)
    (slider,) = explore.threshold(*sample).controls
    stops = cycle(range(0, len(slider.options), 7))
    return lambda: setattr(slider, "index", next(stops))


def report() -> str:
    head = ["Explorer", "A step", "`interact`, new figure", "`interact`, one kept figure", "A jump"]
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab:
        browser = table(head, in_the_browser(lab))
    small, large = race(stepper(10**3), stepper(10**6), rounds=15)
    return (
        f"{browser}\n\nIn Python, a threshold step takes {duration(small)} on 1,000 rows and "
        f"{duration(large)} on 1,000,000 ({ratio(large / small)})."
    )
