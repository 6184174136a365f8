"""A Sphinx extension that writes formulas as MathML, which browsers set with no script or font."""

from typing import Any

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx

from tools.web import BuildError


def mathml(latex: str, *, block: bool = False) -> str:
    try:
        return convert(latex, display="block" if block else "inline")
    except Exception:  # the converter's errors share no other class
        raise BuildError(f"This formula cannot be read: {latex}") from None


def _inline(writer: Any, node: nodes.math) -> None:
    writer.body.append(mathml(node.astext()))
    raise nodes.SkipNode


def _block(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="formula">{mathml(node.astext(), block=True)}</div>')
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_inline, None), (_block, None))
