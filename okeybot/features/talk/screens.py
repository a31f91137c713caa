"""Talk in words, and the controls that Say opens on a rack."""

from okeybot.chat.codec import Action
from okeybot.chat.ui.parts import Part, button, choice, dotted, escape_markdown, menu, row
from okeybot.chat.ui.scores import JOINT
from okeybot.chat.ui.words import name_of, raw_name
from okeybot.features.talk.actions import Mute, Say, SendTea
from okeybot.features.talk.model import ONCE_A_ROUND, Phrase, Remark, Talk
from okeybot.tables import Participant, TableInfo
from okeybot.text import N_, Translator

PHRASES = {
    Phrase.HELLO: N_("Good luck, all"),
    Phrase.COME_ON: N_("Come on!"),
    Phrase.WELL_DONE: N_("Well played"),
    Phrase.NO_TILES: N_("No luck today"),
    Phrase.LUCKY: N_("Lucky you!"),
    Phrase.OOPS: N_("Oh no!"),
    Phrase.ONE_MOMENT: N_("One moment"),
    Phrase.THANKS: N_("Thank you!"),
    Phrase.SORRY: N_("Sorry!"),
    Phrase.GOOD_GAME: N_("Good game"),
}


def bubbles(talk: Talk, _: Translator) -> dict[int | None, str]:
    """What each seat has said last."""
    return {each.seat: _(PHRASES[each.phrase]) for each in talk.remarks if each.phrase}


def tell_talk(talk: Talk, info: TableInfo, _: Translator) -> str:
    """One line with each seat's last remark, and the last of the onlookers'."""
    latest = {each.seat: each for each in talk.remarks}
    return dotted(*(_tell(each, info, _) for each in latest.values()))


def _tell(remark: Remark, info: TableInfo, _: Translator) -> str:
    if remark.speaker is None:
        name = name_of(info, remark.seat or 0)
    elif person := info.person(remark.speaker.id):
        name = name_of(info, person)
    else:
        name = _("{name} (onlooker)", name=escape_markdown(remark.speaker.name))
    if remark.phrase:
        return f"💬{JOINT}{name}: {_(PHRASES[remark.phrase])}"
    if remark.tea_for is None:
        return f"☕{JOINT}" + _("{name} sent tea for everyone", name=name)
    return f"☕{JOINT}" + _(
        "{name} sent tea to {other}", name=name, other=name_of(info, remark.tea_for)
    )


def say_panel(
    talk: Talk, info: TableInfo, me: Participant, back: Action, _: Translator, *, muted: bool
) -> list[Part | None]:
    mute = button(_("Unmute") if muted else _("Mute"), Mute(info.id, not muted))
    leave = row(mute, button(_("Back"), back))
    if muted:
        return ["-# " + _("Talk and tea are muted on your rack."), leave]
    if talk.has_spoken(me.id):
        return ["-# " + _(ONCE_A_ROUND), leave]
    others = (seat for seat in info.options.rules.all_seats if seat != me.seat)
    teas = [
        choice(_("Tea for everyone"), SendTea(info.id)),
        *(choice(_("Tea for {name}", name=raw_name(info, s)), SendTea(info.id, s)) for s in others),
    ]
    phrases = (choice(_(PHRASES[phrase]), Say(info.id, phrase)) for phrase in PHRASES)
    return [menu("say", _("Say"), phrases), menu("tea", _("Tea"), teas), leave]
