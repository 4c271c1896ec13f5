"""What tells one plan's games from another's, so that stored games never pass for newer ones."""

import hashlib
import json
import secrets

from cityscape import version
from cityscape.balance.plan import Plan
from cityscape.engine.game import Cityscape
from cityscape.games import Design


def describe(plan: Plan) -> str:
    """All that is played, as JSON, but for any code of the user's own."""
    game = plan.game
    about: dict[str, object]
    if isinstance(game, Design):
        about = {"game": game.game, "settings": game.to_data(), "forbid": game.forbid}
        about["search"] = game.search
    else:
        assert isinstance(game, Cityscape)
        about = {
            "rules": game.rules.to_data(reasons=False) | {"name": "", "description": ""},
            "teams": "all" if game.every_pairing else game.teams,
            "dice": game.dice,
            "forbid": game.forbid,
        }
    about |= {"bots": plan.bot_names, "seed": plan.seed}
    return json.dumps(about, ensure_ascii=False)


def fingerprint(plan: Plan) -> str:
    """Changes with the plan and with any of our code. The user's code is never the same twice."""
    if plan.has_own_code:
        return secrets.token_hex(8)
    text = f"{describe(plan)}\n{version.running()}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
