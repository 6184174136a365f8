"""Workbooks and text files for the tests of the file reader."""

import re
import zipfile
from pathlib import Path

import openpyxl


def write_workbook(path, sheets, xml=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    if xml:  # what other programs write and openpyxl cannot
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, re.sub(*xml, part) if "worksheets/" in name else part)


def saved(folder, content, xml=None):
    """A file of text, bytes, a sheet's rows or a dict of sheets. A path stands for itself."""
    if isinstance(content, Path):
        return content
    if isinstance(content, str | bytes):
        (path := folder / "mine.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
    else:
        path = folder / "mine.xlsx"
        write_workbook(path, content if isinstance(content, dict) else {"Data": content}, xml)
    return path
