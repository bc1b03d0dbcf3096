"""`fairdeal verify`."""

from pathlib import Path

import click

from fairdeal.verifier.report import EXIT_CODES
from fairdeal_cli.checking import check_files
from fairdeal_cli.console import Console
from fairdeal_cli.options import only_once, output_options
from fairdeal_cli.terminal import show_report

# The readers explain an unreadable file themselves, in both languages.
_FILE = click.Path(path_type=Path, readable=False)


@click.command("verify")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@click.option(
    "--receipt",
    metavar="FILE",
    type=_FILE,
    multiple=True,
    callback=only_once,
    help="The receipt that your own device saved. Nothing is verified without it.",
)
@click.option(
    "--deal",
    metavar="N",
    type=click.IntRange(min=1),
    multiple=True,
    callback=only_once,
    help="Limit the verdict to this deal.",
)
@click.option(
    "--dealer-key",
    metavar="KEY",
    multiple=True,
    callback=only_once,
    help="The operator's published key. A bundle under any other key fails.",
)
@output_options
def command(
    console: Console, files: tuple[Path, ...], receipt: Path | None, deal: int | None, dealer_key: str | None
) -> int:
    """Check a match's bundles against your receipt.

    FILE is the match's bundle, or its per-deal bundles together.

    Exit codes: 0 verified, 1 failed, 2 no verdict (bad usage or an unusable file), 3 incomplete.
    """
    report = check_files(console, files, receipt, deal, dealer_key)
    if console.as_json:
        console.json(report.to_json(console.language))
    else:
        show_report(console, report)
    return EXIT_CODES[report.verdict]
