"""Search in Chinese, which has no spaces: text and query are both cut into pairs of characters."""

import re

from sphinx.search.en import SearchEnglish

_HAN = r"[\u3400-\u9fff]"


class SearchChinese(SearchEnglish):
    """Sphinx's own cuts the text into words but not the query, so a longer term finds nothing."""

    lang = "zh"
    js_splitter_code = f"""
        var splitQuery = query => (query.match(/{_HAN}+|\\w+/g) ?? []).flatMap(run =>
            /^{_HAN}{{2}}/.test(run) ? [...run].slice(1).map((_, i) => run.slice(i, i + 2)) : run);
    """

    def split(self, input: str) -> list[str]:
        pairs = re.findall(f"(?=({_HAN}{{2}}))", input)
        return [*pairs, *re.findall(_HAN, input), *super().split(re.sub(_HAN, " ", input))]
