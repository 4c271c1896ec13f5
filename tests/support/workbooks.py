"""Workbooks as users keep them."""

import io

import openpyxl


def book_of(**pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in pages.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    return book


def bytes_of(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def values(page):
    return [list(row) for row in page.iter_rows(values_only=True)]
