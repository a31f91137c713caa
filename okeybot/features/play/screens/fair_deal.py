"""Fair deal: a wall's fingerprint, and the way to the records of finished hands."""

from okeybot.chat.ui.parts import Screen, button, lines, row
from okeybot.features.play.actions import FairDeal
from okeybot.features.play.service.racks import WallProof
from okeybot.features.scores.actions import HandRecord
from okeybot.rules.wall import SHOWN_DIGITS
from okeybot.text import Translator


def fair_deal_screen(table_id: int, hand: int, proof: WallProof, _: Translator) -> Screen:
    record = button(_("Hand record"), HandRecord(table_id, hand))
    earlier = button(_("The hand before"), FairDeal(table_id, hand - 1))
    return Screen(
        lines(
            "### " + _("Fair deal: hand {number}", number=hand),
            _("The tiles were shuffled before the first move. Their order has this fingerprint:"),
            f"`{proof.fingerprint[:SHOWN_DIGITS]}`",
            _("The hand's record has that order, so anyone can check that no tile moved."),
            None if proof.has_record else "-# " + _("The record is still secret."),
        ),
        row(record if proof.has_record else None, earlier if hand > 1 else None),
    )
