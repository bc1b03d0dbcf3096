"""What every benchmark needs: the unit U, the machine, a process's time and memory, and Markdown tables."""

import os
import platform
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

from nacl import bindings

UNIT = "one PyNaCl `crypto_scalarmult_ed25519_noclamp`"
MEMORY_METHOD = (
    "Peak memory is the largest total for a process and its workers, read about every 10 ms in a run that "
    "is not timed. Shared pages count once (Linux's proportional set size), and the figure is never less "
    "than the process's own peak resident size. It is measured on Linux only."
)


class BenchmarkError(Exception):
    """The measured work failed, so there is no figure for it."""


def median_seconds(work: Callable[[], object], runs: int, *, warm_up: bool = True) -> float:
    """The median wall time of `runs` calls, by default after one that is not timed."""
    if warm_up:
        work()
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return median(seconds)


def unit_seconds() -> float:
    """U, which makes figures from different machines comparable."""
    scalar = bindings.crypto_core_ed25519_scalar_reduce(os.urandom(64))
    point = bindings.crypto_scalarmult_ed25519_base_noclamp(scalar)
    return median_seconds(lambda: bindings.crypto_scalarmult_ed25519_noclamp(scalar, point), 300)


def machine() -> str:
    """The processor, its usable cores, the system and Python. It names no host or path."""
    model = platform.machine()
    with suppress(OSError):
        model = _fields(Path("/proc/cpuinfo")).get("model name", model)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return f"{model}, {cores} cores, {platform.system()}, {python}"


def run(command: Sequence[str], env: Mapping[str, str] | None = None) -> str:
    """A command's output. `env` adds to this process's environment."""
    done = subprocess.run(command, env={**os.environ, **(env or {})}, capture_output=True, text=True)
    _require_success(command, done.returncode, done.stdout + done.stderr)
    return done.stdout


def process_seconds(command: Sequence[str], runs: int, env: Mapping[str, str] | None = None) -> float:
    """The median wall time of a whole process, from its start to its exit."""
    return median_seconds(lambda: run(command, env), runs, warm_up=False)


def resident_bytes(pid: int) -> int:
    """The memory that a running process and its descendants now hold, or its own peak if that is more."""
    children: dict[int, list[int]] = {}
    for entry in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            parent = Path("/proc", entry, "stat").read_bytes().rpartition(b")")[2].split()[1]
            children.setdefault(int(parent), []).append(int(entry))
    total, family = 0, [pid]
    while family:
        member = family.pop()
        family += children.pop(member, [])
        total += _memory(member, "smaps_rollup", "Pss")
    return max(total, _memory(pid, "status", "VmHWM"))


def peak_bytes(command: Sequence[str], env: Mapping[str, str] | None = None) -> int | None:
    """A command's peak memory, as `MEMORY_METHOD` says, or `None` where it cannot be measured."""
    if platform.system() != "Linux":
        return None
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(command, env={**os.environ, **(env or {})}, stdout=output, stderr=output)
        peak = 0
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(0.01)
        process.returncode = os.waitstatus_to_exitcode(ended[1])
        output.seek(0)
        _require_success(command, process.returncode, output.read())
    # The kernel's figure catches a peak after the last reading. A child inherits this process's figure,
    # though, so only a larger one is the child's own.
    final = ended[2].ru_maxrss
    return max(peak, 1024 * final) if final > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss else peak


def against(shown: str, target: str, met: bool) -> str:
    """A table cell that sets a figure beside its target."""
    return f"{shown}; target {target}: {'met' if met else '**missed**'}"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A Markdown table."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def _fields(path: Path) -> dict[str, str]:
    lines = (line.partition(":") for line in path.read_text(errors="replace").splitlines())
    return {name.strip(): value.strip() for name, _, value in lines}


def _memory(pid: int, file: str, field: str) -> int:
    try:
        return 1024 * int(_fields(Path(f"/proc/{pid}/{file}")).get(field, "0").split()[0])
    except (FileNotFoundError, ProcessLookupError):
        # The process has just ended.
        return 0


def _require_success(command: Sequence[str], code: int, output: str) -> None:
    if code:
        raise BenchmarkError(f"`{' '.join(command)}` exited with {code}:\n{output[-2000:]}")
