"""Face sheets in and out, and the print-and-play PDF."""

from functools import partial
from html import escape

import ipywidgets

from cityscape.files.sheets.sheet import MIME
from cityscape.widgets.forge.faces import FaceEditor
from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.markup import heading
from cityscape.widgets.toolkit.style import box, styled
from cityscape.widgets.toolkit.transfer import Download, Upload


class SheetsAndPrints:
    def __init__(self, bench: Workbench, banner: Banner, faces: FaceEditor) -> None:
        self._bench, self._faces = bench, faces
        self.note = ipywidgets.Label().add_class("cs-note")
        self.remark = styled("cs-caution cs-unread", ipywidgets.HTML())
        self.paper = ipywidgets.Dropdown(options=["A4", "Letter"], description="Paper")
        self.downloads = {
            "csv": Download("CSV"),
            "xlsx": Download("xlsx"),
            "all": Download("Everything"),
            "face": Download("This face"),
        }
        for kind, download in self.downloads.items():
            make = self.send_sheet if kind in MIME else self.send_print
            download.on_click(banner.guard(partial(make, kind)))
        upload = Upload("Upload a sheet", ".csv,.tsv,.txt,.xlsx")
        upload.on_file(banner.guard(self.open_sheet))
        bench.observe(lambda _: self._clear(), "rules")
        csv, xlsx, everything, face = self.downloads.values()
        self.view = box(
            "cs-card cs-column cs-forge-files",
            box("cs-row", ipywidgets.HTML("<h2>Face sheets</h2>"), self.note),
            self.remark,
            box("cs-row", csv, xlsx, upload),
            ipywidgets.HTML(heading("Print and play", "PDF, true size")),
            box("cs-row", everything, face, self.paper),
        )

    def send_sheet(self, kind: str) -> None:
        self._bench.unkept.refuse("Not downloaded")
        content = self._bench.rules.faces_sheet(kind)
        self.downloads[kind].send(f"faces.{kind}", content, MIME[kind])

    def send_print(self, kind: str) -> None:
        """The editor's face is printed as it is typed, kept or not."""
        rules, only = self._bench.rules, None
        if kind == "face":
            only = [self._faces.name]
            rules = self._faces.keeping()
        else:
            self._bench.unkept.refuse("Not printed")
        filename = f"{only[0] if only else 'print-and-play'}.pdf"
        content = rules.print_and_play(paper=self.paper.value, faces=only)
        self.downloads[kind].send(filename, content, "application/pdf")

    def _clear(self) -> None:
        self.note.value = self.remark.value = ""

    def open_sheet(self, filename: str, content: bytes) -> None:
        self._clear()
        old = self._bench.rules.faces
        remarks: list[str] = []
        self._bench.use_rules(
            self._bench.rules.with_sheet(content, filename, remark=remarks.append)
        )
        faces = self._bench.rules.faces
        changed = sum(name in old and old[name] != face for name, face in faces.items())
        self.note.value = f"Read: {len(faces) - len(old):,} new, {changed:,} changed"
        self.remark.value = escape(" ".join(remarks), quote=False)
