"""Finds the words in a page or a notebook, and replaces them. All else is left as it is."""

import ast
import io
import json
import re
import tokenize
from collections.abc import Callable, Iterator
from pathlib import Path

import nbformat

Translate = Callable[[str, str], str]  # from a passage and its kind: prose, string or comment


def _has_words(text: str) -> bool:
    return re.search("[A-Za-z][a-z]", text) is not None


def markdown(text: str, translate: Translate) -> str:
    """A passage is a line: a paragraph, a heading, a list's item or a table's row."""

    def replace(match: re.Match[str]) -> str:
        if match["language"] == "python":
            return f"```python\n{python(match['code'], translate)}```"
        if match["language"] == "markdown":
            return f"```markdown\n{markdown(match['code'], translate)}```"
        if match["code"] or not _has_words(re.sub(r"</?\w+>", "", match[0])):
            return match[0]
        return translate(match[0], "prose")

    fence = r"^```(?P<language>\w*)\n(?P<code>(?s:.*?))^```"
    return re.sub(rf"{fence}|\S.*", replace, text, flags=re.M)


def _strings(node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
    """Each string with words in it. An f-string is one passage, its {fields} included."""
    if isinstance(node, ast.JoinedStr):
        literals = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant)]
        if any(isinstance(text, str) and _has_words(text) for text in literals):
            yield node, _template(node)
    elif isinstance(node, ast.Constant):
        if isinstance(node.value, str) and _has_words(node.value):
            yield node, node.value
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def strings(code: str) -> list[str]:
    """The strings in a cell that are passages."""
    return [text for _node, text in _strings(_parsed(code))]


def _parsed(code: str) -> ast.Module:
    try:
        return ast.parse(code)
    except SyntaxError:  # a line for the shell, such as !rocteach restore 04
        return ast.parse("")


def _template(node: ast.expr) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_template, node.values))
    if isinstance(node, ast.FormattedValue):
        conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
        form = f":{_template(node.format_spec)}" if node.format_spec else ""
        return f"{{{ast.unparse(node.value)}{conversion}{form}}}"
    return str(ast.literal_eval(node)).replace("{", "{{").replace("}", "}}")


def python(code: str, translate: Translate) -> str:
    """The passages are the comments and the strings."""
    tree = _parsed(code)
    if not tree.body:
        return code
    source = code.encode()  # ast counts columns in bytes
    starts = [0, *(match.end() for match in re.finditer(b"\n", source))]
    edits = []
    for node, english in _strings(tree):
        if (text := translate(english, "string")) != english:
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            prefix = "f" if isinstance(node, ast.JoinedStr) else ""
            edits.append((start, end, prefix + json.dumps(text, ensure_ascii=False)))
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.COMMENT and _has_words(token.string):
            start = starts[token.start[0] - 1] + len(token.line[: token.start[1]].encode())
            text = translate(token.string.lstrip("# "), "comment")
            edits.append((start, start + len(token.string.encode()), f"# {text}"))
    for start, end, text in sorted(edits, reverse=True):
        source = source[:start] + text.encode() + source[end:]
    return source.decode()


def marked(code: str) -> Iterator[str]:
    """Each message in _() or N_(). Babel's own search misses those inside an f-string."""
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text))]):
                yield text


def notebook(path: Path, translate: Translate) -> nbformat.NotebookNode:
    made = nbformat.read(path, as_version=4)
    for cell in made.cells:
        cell.source = (python if cell.cell_type == "code" else markdown)(cell.source, translate)
    return made
