"""Spreadsheets, CSV and xlsx, as people really keep them."""
