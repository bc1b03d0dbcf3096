"""Shows that a plain install finds a wheel of every dependency on each platform. It needs `pip install uv`.

An installer takes the newest release even if it must compile it, whereas a resolver that is held to wheels
quietly falls back to an older one. So each platform is resolved in both ways, and the two must agree.
"""

import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
PLATFORMS = (
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
)
PYTHONS = ("3.11", "3.14")


def resolve(platform: str, python: str, *options: str) -> set[str]:
    # Unlike pip's --platform, uv evaluates the requirements' markers for the platform that it is given.
    command = [sys.executable, "-m", "uv", "pip", "compile", str(PROJECT), "--no-header", "--no-annotate"]
    command += ["--quiet", "--no-python-downloads", "--python-platform", platform, "--python-version", python]
    return set(subprocess.check_output([*command, *options], text=True).split())


def fault(platform: str, python: str) -> str | None:
    try:
        compiled = resolve(platform, python) - resolve(platform, python, "--only-binary", ":all:")
    except subprocess.CalledProcessError:
        return "cannot be resolved"
    return f"no wheel of {', '.join(sorted(compiled))}" if compiled else None


def main() -> int:
    faults = []
    for platform in PLATFORMS:
        for python in PYTHONS:
            faults.append(fault(platform, python))
            print(f"{platform:28}Python {python:6}{faults[-1] or 'all wheels'}", flush=True)
    return 1 if any(faults) else 0


if __name__ == "__main__":
    sys.exit(main())
