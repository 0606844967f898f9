"""`pigasus voices`: the piper voices with which the table speaks."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pigasus.cli.data import Data
from pigasus.words import Refused, verbatim

app = typer.Typer(help="Natural voices for the table's speaker.", no_args_is_help=True)

_NO_PIPER = (
    "piper-tts is not installed. Run the installer again with --voice, "
    "or in the project's folder: pip install '.[voice]'"
)


@app.command()
def download(
    names: Annotated[
        list[str] | None,
        typer.Argument(help="Voices of rhasspy/piper-voices. Default: one for each language that has none."),
    ] = None,
    data: Data = None,
) -> None:
    """Fetch voices from huggingface.co, about 64 MB each. A running table takes them up by itself."""
    from pigasus.show.speaker import voices
    from pigasus.store import files

    if not voices.piper_is_installed():
        raise Refused("no-piper", verbatim(_NO_PIPER))
    from pigasus.show.speaker.download import fetch

    folder = _folder(data)
    have, failed = voices.by_language(folder), []
    for name in names or [each for each in voices.STANDARD if each.split("_")[0] not in have]:
        print(f"Fetching {name} ...", flush=True)
        try:
            files.make_private_directory(folder.parent)
            files.make_private_directory(folder)
            fetch(name, folder, files.hand_over)
        except (OSError, ValueError) as error:
            print(f"{name} was not fetched: {error}", file=sys.stderr)
            failed.append(name)
    show(data)
    if failed:
        raise Refused(
            "no-voice",
            verbatim(
                f"Not fetched: {', '.join(failed)}. Check the name, the network and the room in {folder}, "
                "and run this again. espeak-ng speaks wherever there is no voice."
            ),
        )


@app.command("list")
def show(data: Data = None) -> None:
    """Show which voice speaks each language."""
    from pigasus.catalogues import LANGUAGES
    from pigasus.show.speaker import voices

    have = voices.by_language(_folder(data))
    if have and not voices.piper_is_installed():
        print(_NO_PIPER, file=sys.stderr)
        have = {}
    for language in LANGUAGES:
        print(f"{language}  {have[language].model if language in have else 'espeak-ng'}")


def _folder(data: Path | None) -> Path:
    from pigasus.show.speaker.voices import folder_in
    from pigasus.store import default_directory

    return folder_in(data or default_directory())
