"""Finds the programs that the deployment examples are for."""

import os
import shutil
import subprocess

import pytest

from tests.support import ROOT

EXAMPLES = ROOT / "examples" / "deploy"


def give_up(reason):
    (pytest.fail if os.environ.get("FAIRDEAL_REQUIRE_DEPLOY") else pytest.skip)(reason)


def program(name, package):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    return found or give_up(f"{name} is not installed; Debian has it in the package {package}")


def replaced(text, changes):
    """An example with this machine's paths and ports in place of its own."""
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, str(new))
    return text


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr
