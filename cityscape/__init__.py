"""The Cityscape workbench. The names in ``__all__`` are its public interface."""

from cityscape._compiled import choose_engine

# This must come before any compiled module is imported.
_WHY_PLAIN = choose_engine()

from cityscape.errors import CityscapeError  # noqa: E402

__version__ = "0.1.0"
__all__ = ["CityscapeError", "engine_status"]


def engine_status() -> str:
    """Says whether the compiled engine or the plain one is running, and why."""
    return f"plain Python engine ({_WHY_PLAIN})" if _WHY_PLAIN else "compiled engine"
