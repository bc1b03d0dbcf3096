"""Runs the command line once for each list of arguments in the JSON on standard input, in one process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout

from fairdeal_cli.dispatch import run


def answer(args):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = run(args)
    return {"status": status, "out": out.buffer.getvalue().decode(), "err": err.buffer.getvalue().decode()}


if __name__ == "__main__":
    print(json.dumps([answer(args) for args in json.load(sys.stdin)]))
