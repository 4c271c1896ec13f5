"""Export page downloads a whole run of the notebook, or says why it cannot."""

import nbformat
from playwright.sync_api import expect
from support.browser import watched_page

WAITING = """import pathlib, time
while not pathlib.Path("go").exists():
    time.sleep(0.05)"""
FIGURE = 'print("The figure is", 6 * int(pathlib.Path("go").read_text()))'
REFUSAL = '<pre class="traceback">nbconvert failed: Run &lt;all&gt; cells first.</pre>'


def test_a_page_is_exported_only_from_a_finished_run(browser, lab_server):
    folder = lab_server.folder / "cityscape-notebooks"
    cells = [nbformat.v4.new_code_cell(code) for code in (WAITING, "", FIGURE)]
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "slow #1.ipynb")
    url = lab_server.url.replace("tree/dashboard", "workspaces/export/tree/slow%20%231")
    with watched_page(browser) as (page, _):
        downloads = []
        page.on("download", lambda file: downloads.append(file))
        page.goto(url)
        export, dialog = page.get_by_role("button", name="Export page"), page.locator(".jp-Dialog")
        export.dblclick()
        expect(page.get_by_text("downloads when the run has finished")).to_be_visible()
        expect(page.locator(".jp-InputPrompt").first).to_have_text("[*]:")
        with page.expect_download() as started:
            (folder / "go.partial").write_text("7")
            (folder / "go.partial").rename(folder / "go")
        assert started.value.suggested_filename == "slow #1.html"
        assert "The figure is 42" in started.value.path().read_text(encoding="utf-8")

        page.route("**/nbconvert/**", lambda route: route.fulfill(status=500, body=REFUSAL))
        export.click()
        expect(dialog.locator(".jp-Dialog-body")).to_have_text("Run <all> cells first.")
        dialog.get_by_role("button").last.click()

        (folder / "go").write_text("seven")
        export.click()
        expect(dialog).to_contain_text("Cell 3 failed. ValueError")
        assert len(downloads) == 1
