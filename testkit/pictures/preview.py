"""Write a sample of every picture to a folder."""

from argparse import ArgumentParser
from pathlib import Path

from okeybot.text import LANGUAGES, translator
from testkit.pictures.samples import samples


def main() -> None:
    parser = ArgumentParser(prog="python -m testkit.pictures.preview", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", choices=LANGUAGES, default=LANGUAGES[0])
    arguments = parser.parse_args()
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        for name, png in samples(translator(arguments.language)):
            path = arguments.folder / f"{name}.png"
            path.write_bytes(png)
            print(path)
    except OSError as error:
        parser.exit(2, f"cannot write to {arguments.folder}: {error.strerror}\n")


if __name__ == "__main__":
    main()
