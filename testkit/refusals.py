"""Expecting a refusal by its sentence."""

import pytest

from okeybot.rules import Refusal


def refused(*sentences):
    return pytest.raises(Refusal, check=lambda refusal: refusal.sentence in sentences)
