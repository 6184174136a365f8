"""Workbooks for the tests of the file reader."""

import re
import zipfile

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
