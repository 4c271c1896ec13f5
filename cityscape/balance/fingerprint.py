"""What tells one plan's games from another's, so that stored games never pass for newer ones."""

import hashlib
import json
import secrets

from cityscape.balance.plan import Plan
from cityscape.balance.playable import playable


def describe(plan: Plan) -> str:
    """All that is played, as JSON, but for any code of the user's own."""
    about = playable(plan.game).describe(plan.game)
    about |= {"bots": plan.bot_names, "seed": plan.seed}
    return json.dumps(about, ensure_ascii=False)


def fingerprint(plan: Plan, code: str) -> str:
    """Changes with the plan and with ``code``, our version. The user's is never the same twice."""
    if plan.has_own_code:
        return secrets.token_hex(8)
    text = f"{describe(plan)}\n{code}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
