"""A finished report, and the ways to show and save it."""

import html
import io
import itertools
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from rocteach.errors import InputError
from rocteach.files import Cases
from rocteach.inputs import one_of
from rocteach.language import _, get_language
from rocteach.metrics.curve import Curve
from rocteach.plots.output import picture
from rocteach.reporting import words
from rocteach.reporting.figure import roc_figure
from rocteach.reporting.rules import Rule
from rocteach.spreadsheet import as_text
from rocteach.text import joined

MOST_THRESHOLDS = 10_000  # saved for each score
_PAGE = (
    '<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{title}</title><style>'
    "body {{font-family: sans-serif; margin: 2em}} table {{border-collapse: collapse; "
    "margin: 1em 0}} th, td {{padding: 0.3em 0.8em; border-bottom: 1px solid #bbb; "
    "text-align: right}}</style>{body}</html>"
)


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """Made by `report`. `summary` has a row for each score, and `comparisons` for each pair."""

    summary: pd.DataFrame
    comparisons: pd.DataFrame
    curves: dict[str, Curve]
    cases: Cases
    classes: tuple[Any, Any]  # the positive label, then the negative
    rule: Rule
    method: str

    def figure(self) -> Figure:
        return roc_figure(self.curves, self.summary)

    def explore(self, score: str) -> Any:
        """The threshold explorer, on one of the scores."""
        from rocteach import explore  # the widgets are slow to import

        one_of(score, "score", *self.curves)
        values = self.cases.scores.rename(columns=str)[score]
        low = self.curves[score].lower_is_positive
        return explore.threshold(
            self.cases.labels, values, pos_label=self.classes[0], lower_is_positive=low
        )

    def __repr__(self) -> str:
        blocks = [self.cases.source, *words.results(self), words.methods(self)]
        with pd.option_context("display.unicode.east_asian_width", True):
            return "\n\n".join(
                part if isinstance(part, str) else part.to_string() for part in blocks
            )

    def _repr_html_(self) -> str:
        def markup(block: str | pd.DataFrame) -> str:
            if isinstance(block, str):
                return f'<p style="max-width: 46em">{html.escape(block)}</p>'
            table = block.to_html(border=0).replace("<td>", '<td style="white-space: nowrap">')
            return f'<div style="overflow-x: auto">{table}</div>'

        aucs = joined(f"{name} {words.auc_text(row)}" for name, row in self.summary.iterrows())
        alt = _("ROC curves with their chosen thresholds. AUC and 95% interval: {aucs}.", aucs=aucs)
        parts = [
            f"<p><b>{html.escape(self.cases.source)}</b></p>",
            *map(markup, words.results(self)),
            picture(self.figure(), alt)[0]["text/html"],
            markup(words.methods(self)),
        ]
        # These classes keep MathJax from reading a name such as "$x$" as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    def save(self, folder: str | os.PathLike[str] = "results") -> Path:
        """Write the report, its figure and its numbers, and return the folder.

        Nothing is overwritten: if `results` holds an earlier report, `results-2` is used.
        """
        if not isinstance(folder, str | os.PathLike):
            raise InputError(f'folder must be a name such as "results", not {folder!r:.60}.')
        files, first = self._files(), Path(os.path.abspath(os.path.expanduser(folder)))
        try:
            places = (Path(f"{first}-{n}") if n > 1 else first for n in itertools.count(1))
            place = next(p for p in places if not any((p / name).exists() for name in files))
            place.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                with (place / name).open("xb") as file:
                    file.write(content)
        except OSError as error:
            raise InputError(
                f"Cannot save in {first}: {error.strerror}. Name another folder."
            ) from None
        print(_("Saved in {folder}", folder=place))
        return place

    def _files(self) -> dict[str, bytes]:
        title, figure = html.escape(self.cases.source), self.figure()
        page = _PAGE.format(language=get_language(), title=title, body=self._repr_html_())
        files = {"report.html": page.encode(), "report.txt": f"{self}\n".encode()}
        for form in ("png", "svg", "pdf"):
            drawn = io.BytesIO()
            figure.savefig(drawn, format=form, dpi=300)
            files[f"roc.{form}"] = drawn.getvalue()
        steps = {name: c.table(max_rows=MOST_THRESHOLDS)[1:] for name, c in self.curves.items()}
        tables = {
            "summary": self.summary.reset_index(),
            "comparisons": self.comparisons,
            "thresholds": pd.concat(steps, names=["score"]).reset_index("score"),
        }
        for name, table in tables.items():
            texts = table.map(lambda cell: as_text(cell) if isinstance(cell, str) else cell)
            files[f"{name}.csv"] = texts.to_csv(index=False).encode("utf-8-sig")
        return files
