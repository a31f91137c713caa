from babel.messages.pofile import read_po


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    """A string's singular and plurals, or the string alone."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)
