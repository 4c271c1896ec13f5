"""The notice that a die holds a face which the ruleset lacks."""

from html import escape

from cityscape.widgets.model import Workbench
from cityscape.widgets.toolkit.banner import Banner
from cityscape.widgets.toolkit.form import Form
from cityscape.widgets.toolkit.markup import button


def stand_ins(bench: Workbench, banner: Banner) -> Form:
    """A card that takes no room while every face is there."""

    def write() -> str:
        words = escape(bench.state.stand_ins())
        view.layout.display = None if words else "none"
        keep = button("keep", "Keep the stand-ins", tip="Otherwise a face returns with its ruleset")
        return f'<p role="status">{words}</p>{keep}' * bool(words)

    view = Form(
        banner,
        "cs-card cs-stand-ins",
        write,
        lambda *_: bench.take(bench.state.with_stand_ins_kept()),
    )
    bench.observe(banner.guard(view.draw), "state")
    view.draw()
    return view
