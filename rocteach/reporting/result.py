"""A finished report, and the ways to show and save it."""

import html
import io
import itertools
import os
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from rocteach.errors import InputError
from rocteach.folders import add_all_or_none
from rocteach.inputs import one_of
from rocteach.language import _, get_language
from rocteach.plots.output import picture
from rocteach.reporting import words
from rocteach.reporting.figure import roc_figure
from rocteach.reporting.findings import Findings
from rocteach.reporting.methods import methods
from rocteach.spreadsheet import as_text
from rocteach.text import joined

MOST_THRESHOLDS = 10_000  # saved for each score
_PAGE = (
    '<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{title}</title><style>'
    "body {{font-family: sans-serif; margin: 2em}} table {{border-collapse: collapse; "
    "margin: 1em 0}} th, td {{padding: 0.3em 0.8em; border-bottom: 1px solid #bbb; "
    "text-align: right}}</style>{body}</html>"
)


class Report(Findings):
    """Made by `report` (lesson 10). Print it, show it in a notebook, or save it.

    `summary` has a row for each score, and `comparisons` for each pair.
    """

    def figure(self) -> Figure:
        """The ROC figure, to restyle. It makes room for whatever is added, such as a title."""
        figure = roc_figure(self.curves, self.summary)
        figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.07)
        return figure

    def explore(self, score: str) -> Any:
        """The threshold explorer, on one of the scores."""
        from rocteach import explore  # the widgets are slow to import

        one_of(score, "score", *self.curves)
        values = self.cases.scores.rename(columns=str)[score]
        return explore.threshold(
            self.cases.labels,
            values,
            pos_label=self.classes[0],
            lower_is_positive=self.curves[score].lower_is_positive,
        )

    def __repr__(self) -> str:
        blocks = [self.cases.source, *words.results(self), methods(self)]
        with pd.option_context("display.unicode.east_asian_width", True):
            return "\n\n".join(
                part if isinstance(part, str) else part.to_string() for part in blocks
            )

    def _repr_html_(self) -> str:
        def markup(block: str | pd.DataFrame) -> str:
            if isinstance(block, str):
                return f'<p style="max-width: 46em">{html.escape(block)}</p>'
            table = (
                block.to_html(border=0)
                .replace("<td>", '<td style="white-space: nowrap">')
                .replace('halign="left">', 'style="text-align: center">')  # a head over columns
            )
            return f'<div style="overflow-x: auto">{table}</div>'

        aucs = joined(f"{name} {words.auc_text(row)}" for name, row in self.summary.iterrows())
        alt = _("ROC curves with their chosen thresholds. AUC and 95% interval: {aucs}.", aucs=aucs)
        parts = [
            f"<p><b>{html.escape(self.cases.source)}</b></p>",
            *map(markup, words.results(self)),
            picture(roc_figure(self.curves, self.summary), alt)[0]["text/html"],
            markup(methods(self)),
        ]
        # These classes keep MathJax from reading a name such as "$x$" as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    def save(self, folder: str | os.PathLike[str] = "results") -> Path:
        """Write the report, its figure and its numbers, and return the folder.

        Nothing is overwritten: if `results` holds an earlier report, `results-2` is used.
        If one file cannot be written, none is left.
        """
        if not isinstance(folder, str | os.PathLike):
            raise InputError(
                _(
                    "Give the folder's name in quotes, such as {example}, not {given!r:.60}.",
                    example='"results"',
                    given=folder,
                )
            )
        files, first = self._files(), Path(os.path.abspath(os.path.expanduser(folder)))
        try:
            places = (Path(f"{first}-{n}") if n > 1 else first for n in itertools.count(1))
            place = next(p for p in places if not any(os.path.lexists(p / name) for name in files))
            add_all_or_none(place, files)
        except OSError as error:
            raise InputError(
                _(
                    "Cannot save in {folder}: {reason}. Nothing was saved. Name another folder.",
                    folder=first,
                    reason=error.strerror,
                )
            ) from None
        print(_("Saved in {folder}", folder=place))
        return place

    def _files(self) -> dict[Path, bytes]:
        title, figure = html.escape(self.cases.source), roc_figure(self.curves, self.summary)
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
        return {Path(name): content for name, content in files.items()}
