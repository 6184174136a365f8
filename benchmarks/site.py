"""The site: its build, each lesson's size and opening time, and a step beside `interact`'s."""

import gzip
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

from benchmarks.measure import duration, ratio, table
from benchmarks.sliders import STEPS, step_time
from rocteach import explore
from tools import samples
from tools.lab import Lab, jupyterlab
from tools.web import ROOT
from tools.web.build import build
from tools.web.edition import editions
from tools.web.live import as_html

# Resolves when the front pictures have changed and are decoded, ready for the next frame.
READY = """explorer => Promise.all(
    [...explorer.querySelectorAll(".rocteach-front img")].map(image => image.decode()))"""
WATCH = f"""explorer => {{
    let pressed;
    addEventListener("keydown", e => pressed = e.timeStamp, {{once: true, capture: true}});
    window.step = new Promise(done => addEventListener("input", async () => {{
        await ({READY})(explorer);
        const ready = (performance.now() - pressed) / 1000;
        requestAnimationFrame(() => done([ready, (performance.now() - pressed) / 1000]));
    }}, {{once: true}}));
}}"""
FIRST_STEP = f"""addEventListener("DOMContentLoaded", () => window.opened = (async () => {{
    const explorer = document.querySelector(".explorer"), slider = explorer.querySelector("input");
    slider.value = slider.value === "0" ? 1 : 0;
    slider.dispatchEvent(new Event("input", {{bubbles: true}}));
    await ({READY})(explorer);
    await new Promise(requestAnimationFrame);
    return performance.now() / 1000;
}})())"""


def opening(browser, path: Path) -> tuple[float, list[str]]:
    """With nothing cached: the seconds until a slider works, and the styles and scripts loaded."""
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(FIRST_STEP)
        page.goto(path.as_uri())
        loaded = page.locator("script[src], link[rel=stylesheet]").evaluate_all(
            "all => all.map(tag => tag.getAttribute('src') ?? tag.getAttribute('href'))"
        )
        return page.evaluate("window.opened"), loaded


def lessons(browser, site: Path) -> Iterator[list[str]]:
    for edition in editions(ROOT):
        for name in ["index", *edition.lessons]:
            path = (site / edition.prefix / name).with_suffix(".html")
            times, loaded = zip(*(opening(browser, path) for _ in range(3)), strict=True)
            files = [path, *(path.parent / link.partition("?")[0] for link in loaded[0])]
            size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
            opened = duration(statistics.median(times))
            yield [edition.prefix + path.stem, f"{size / 1000:,.0f} kB", opened]


def site_step(browser, site: Path, name: str) -> tuple[float, float]:
    """Median seconds to the decoded picture and to the next frame, with `interact`'s inputs."""
    home, trial = (site / "index.html").read_text("utf-8"), site / "trial.html"
    explorer = as_html(samples.explorer(name))
    trial.write_text(home.replace("</h1>", f"</h1>{explorer}", 1), "utf-8")
    times = []
    with browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        page = context.new_page()
        page.goto(trial.as_uri())
        slider = page.get_by_role("slider").first
        slider.press("Home")
        for count, key in enumerate(STEPS):
            page.wait_for_timeout(150 + count)  # at any moment within a frame
            page.locator(".explorer").first.evaluate(WATCH)
            page.keyboard.press(key)
            times.append(page.evaluate("window.step"))
    ready, framed = map(statistics.median, zip(*times, strict=True))
    return ready, framed


def steps(lab: Lab, site: Path, names=explore.__all__) -> Iterator[list[str]]:
    for name in names:
        lab.run_cells(
            f"{name}.ipynb",
            f"import sys; sys.path.append({str(ROOT)!r}); from benchmarks.explorers import *",
            f"with_interact({name!r}, new_figure=True)",
            f"with_interact({name!r}, new_figure=False)",
        )
        outputs = lab.page.locator(".jp-Cell-outputArea")
        peers = [step_time(lab, outputs.nth(index)) for index in (1, 2)]
        lab.close()
        ready, framed = site_step(lab.page.context.browser, site, name)
        against = [f"{duration(peer)} ({ratio(peer / framed)})" for peer in peers]
        yield [f"`{name}`", duration(ready), duration(framed), *against]


def report() -> str:
    head = ["Explorer", "Picture ready", "Next frame", "`interact`, new figure", "one kept figure"]
    with tempfile.TemporaryDirectory() as folder:
        site, started = Path(folder, "site"), time.perf_counter()
        with redirect_stdout(None):
            build(site)
        built = time.perf_counter() - started
        with jupyterlab(Path(folder)) as lab:
            rows = lessons(lab.page.context.browser, site)
            pages = table(["Page", "Compressed", "First slider works, from the disk"], rows)
            stepped = table(head, steps(lab, site))
    return (
        f"The build takes {duration(built)}.\n\n{pages}\n\n{stepped}\n\n"
        "Times run from the key press. The ratios compare times to the next frame."
    )
