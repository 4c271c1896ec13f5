"""Sending a user's code to another process, as it stands in this one."""

import io
import sys
import sysconfig
import threading
from functools import cache, lru_cache
from types import ModuleType
from typing import Any

import cloudpickle

from cityscape.errors import CityscapeError

_CACHED = type(cache(len))
_by_value = threading.RLock()


class SendingError(CityscapeError):
    """Something that the user's code uses cannot go to another process."""

    @classmethod
    def of(cls, error: Exception) -> "SendingError":
        return cls(
            f"Your bot, clause or design uses something that cannot be sent to a cluster ({error})."
            " Play it on this computer."
        )


def own_modules() -> dict[str, ModuleType]:
    """The modules that were imported from the user's own files, and not installed."""
    found = {}
    for name, module in list(sys.modules.items()):
        file = str(vars(module).get("__file__")) if type(module) is ModuleType else ""
        installed = "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
        ours = name.partition(".")[0] in ("cityscape", "__main__")
        if file.endswith(".py") and not (installed or ours) and name == module.__name__:
            found[name] = module
    # A folder with no __init__.py is a package too, and holds its modules as they stand here.
    for name in list(found):
        while (name := name.rpartition(".")[0]) in sys.modules:
            if getattr(sys.modules[name], "__file__", None) is None:
                found[name] = sys.modules[name]
    return found


def _cached(function: Any, parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, obj: Any) -> Any:
        # A cached function pickles as its name, which only an installed module answers to.
        if type(obj) is _CACHED:
            home = obj.__module__
            if home == "__main__" or home in cloudpickle.list_registry_pickle_by_value():
                return _cached, (obj.__wrapped__, obj.cache_parameters())
        return super().reducer_override(obj)


def pickled(value: object) -> bytes:
    """The user's modules go by value: their files may have changed, and so may their variables."""
    with _by_value:
        known = cloudpickle.list_registry_pickle_by_value()
        modules = [module for name, module in own_modules().items() if name not in known]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            _Pickler(stream := io.BytesIO()).dump(value)
        except SendingError:
            raise
        except Exception as error:
            raise SendingError.of(error) from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
    return stream.getvalue()
