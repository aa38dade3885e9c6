"""The verbs of `codex facility`."""

import click

facility_argument = click.argument("facility", metavar="ID")
explorer_option = click.option(
    "--explorer",
    metavar="NAME",
    envvar="CODEX_GRAPH_EXPLORER",
    help="The person or model. It may be left out while only one exploration is open.",
)
reason_option = click.option("--reason", metavar="TEXT", help="Why, for the next explorer.")
