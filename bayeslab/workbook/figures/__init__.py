"""Figures that one chapter needs, and whose drawing code would only distract its reader."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType


def __getattr__(name: str) -> ModuleType:
    """A chapter's module, which runs when it is first used, since some need scikit-learn."""
    spec = find_spec(f"{__name__}.{name}") if name.startswith("ch") else None
    if spec is None or spec.loader is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    spec.loader = LazyLoader(spec.loader)
    module = globals()[name] = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
