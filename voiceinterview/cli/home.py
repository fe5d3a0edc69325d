"""`voiceinterview` with no command."""

from voiceinterview.cli.demo import run_demo
from voiceinterview.cli.interview import run_interview
from voiceinterview.cli.output import has_terminal
from voiceinterview.cli.settings import load_settings
from voiceinterview.errors import PROGRAM, UserError
from voiceinterview.records.store import Store
from voiceinterview.tui.home import HomeApp


def run_home() -> None:
    if not has_terminal():
        raise UserError(f"The home screen needs a terminal. Try `{PROGRAM} demo`, or see `{PROGRAM} --help`.")
    notice = ""
    while choice := HomeApp(Store(), notice).run():
        try:
            if choice.action == "demo":
                notice = run_demo(load_settings({}), tui=True)
            elif choice.action == "chat" and choice.record_id:
                from voiceinterview.cli.ask import run_chat

                run_chat(choice.record_id)
                notice = ""
            else:
                notice = run_interview(resume=choice.record_id)
        except UserError as error:
            notice = str(error)
