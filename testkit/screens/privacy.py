"""A sample of the screen that hands over a person's data."""

from okeybot.features.privacy.screens import data_screen


def samples(_):
    return {"data": data_screen(b"{}", False, _), "data, at a table": data_screen(b"{}", True, _)}
