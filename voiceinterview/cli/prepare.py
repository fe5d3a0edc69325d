"""`voiceinterview doctor` and `data-flow`"""

import sys
from pathlib import Path

import click

from voiceinterview.cli.options import ENGINES, file_option, flag, json_option, with_study
from voiceinterview.cli.output import report
from voiceinterview.fileio.documents import write_document
from voiceinterview.study.core import Study


@click.command()
@flag("--download", help="Fetch any missing weights now, to work offline later.")
@json_option
@with_study("protocol", "language", *ENGINES, "microphone")
def doctor_command(study: Study, download: bool, as_json: bool) -> None:
    results = []
    for result in study.doctor(download):
        results.append(result)
        if not as_json:
            click.echo("{status:<9}{check:<13}{detail}".format(**result))
    report(as_json, results, ())
    if any(result["status"] == "problem" for result in results):
        sys.exit(1)


@click.command()
@flag("--by-link", help="For interviews in a browser, through `serve`.")
@file_option("-o", "--output", help="Markdown, or Word if it ends in .docx.")
@with_study("protocol", "language", "follow-ups", *ENGINES, "contacts")
def data_flow_command(study: Study, by_link: bool, output: Path | None) -> None:
    """Print where a study's data goes, for an ethics application. No engine is loaded or called."""
    sheet = study.data_flow(by_link)
    write_document(output, sheet) if output else click.echo(sheet, nl=False)
