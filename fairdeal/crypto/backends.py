"""Chooses the back end: the one that FAIRDEAL_BACKEND names, or else the fastest that is installed."""

import os
import warnings
from functools import cache
from importlib.util import find_spec

from fairdeal.crypto.interface import Backend
from fairdeal.errors import InputError
from fairdeal.text import Text

NAMES = ("native", "portable")


def choose() -> Backend:
    """The back end to use. A forced one that is unknown or cannot be loaded is an `InputError`."""
    if forced := os.environ.get("FAIRDEAL_BACKEND"):
        return load(forced)
    if find_spec("fairdeal.crypto._native") is not None:
        try:
            return load("native")
        except InputError as error:
            warnings.warn(f"{error} The portable back end is used instead.", RuntimeWarning, stacklevel=1)
    return load("portable")


@cache
def load(name: str) -> Backend:
    """The back end of that name. Only its own libraries are imported."""
    if name == "portable":
        from fairdeal.crypto.portable import PortableBackend

        return PortableBackend()
    if name != "native":
        raise InputError(
            Text(
                f"FAIRDEAL_BACKEND must be native or portable, not {name!a}.",
                f"FAIRDEAL_BACKEND 只能是 native 或 portable，不能是 {name!a}。",
            )
        )
    try:
        from fairdeal.crypto.native import NativeBackend

        return NativeBackend()
    except ImportError as error:
        raise InputError(
            Text(
                f"The native back end cannot be loaded ({error}). "
                "Reinstall fairdeal with Rust present, or set FAIRDEAL_BACKEND=portable.",
                f"无法加载 native 后端（{error}）。"
                "请装好 Rust 后重新安装 fairdeal，或设置 FAIRDEAL_BACKEND=portable。",
            )
        ) from error
