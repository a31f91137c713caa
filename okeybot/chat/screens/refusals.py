"""Each refusal in one sentence, which says what to do instead."""

from enum import Enum

from okeybot.chat.screens.moderation import DENIALS
from okeybot.rules import Refusal
from okeybot.service.daily import DailyReason
from okeybot.tables import Reason, Refused
from okeybot.text import N_, Translator

REFUSALS = (Refusal, Refused)

SENTENCES: dict[Enum, str] = {
    Reason.TABLE_CLOSED: N_("This table has closed: open a new one with `/okey start`."),
    Reason.NOT_STARTED: N_("The match has not started yet."),
    Reason.ALREADY_STARTED: N_("This match has started already: use the buttons on its table."),
    Reason.NOT_BEING_PLAYED: N_(
        "Nobody is playing here just now: open a table with `/okey start`."
    ),
    Reason.TABLE_FULL: N_("This table is full: open another with `/okey start`."),
    Reason.NO_SEAT: N_("You have no seat at this table: open your own with `/okey start`."),
    Reason.NO_TABLE: N_("You are not at a table: open one with `/okey start`."),
    Reason.SEATED_ELSEWHERE: N_("You already have a seat at another table."),
    Reason.NOT_HOST: N_("Only this table's host can do that: ask them."),
    Reason.REMOVED: N_("The host removed you from this table: open your own with `/okey start`."),
    Reason.CANNOT_RETURN: N_(
        "You cannot come back to this match: open a new one with `/okey start`."
    ),
    Reason.PERSON_GONE: N_("That person is not here any more."),
    Reason.ALREADY_ANSWERED: N_("That request has been answered already."),
    Reason.OUT_OF_DATE: N_("That button was out of date, so nothing changed."),
    Reason.ALREADY_DEALT: N_("The next hand has been dealt already."),
    Reason.HOST_IS_HERE: N_(
        "Only the host can do that. After two minutes of their silence, you can take over."
    ),
    Reason.PRIVATE: N_("This table is for invited people: open your own with `/okey start`."),
    Reason.TOO_FEW_SEATS: N_("There would be more people than seats: add seats, or ask fewer."),
    Reason.PARTNERS_NEED_FOUR: N_("Partners need four seats: leave out `partners` or `seats`."),
    Reason.TOO_MANY_SLOW: N_("You sit at {most} tables by the day already: finish or leave one."),
    Reason.NO_ROOM_FOR_CLOCK: N_(
        "Someone here has no room for another table with that clock: keep this one."
    ),
    Reason.CANNOT_MARK: N_("That tile cannot be marked now: throw it on your turn."),
    Reason.ON_BREAK: N_("It is a tea break: play goes on when everyone is back."),
    Reason.NO_SUCH_VOTE: N_("That cannot be voted on at this table now."),
    Reason.NO_SUCH_PRESET: N_("This server has no preset of that name: pick one from the list."),
    Reason.BAD_PRESET_NAME: N_("A preset's name takes 1 to {most} visible characters."),
    Reason.TOO_MANY_PRESETS: N_("A server can keep {most} presets: delete one first."),
    Reason.NO_SUCH_ZONE: N_(
        "I cannot tell that time zone: name a country, a city such as Istanbul, or UTC+3."
    ),
    Reason.NO_SEAT_TO_OFFER: N_("Only an open lobby with a free seat can call players."),
    Reason.NOBODY_TO_CALL: N_("There is nobody to call: members sign up in `/okey tables`."),
    Reason.CALLED_LATELY: N_("Players were called a moment ago: try again in {minutes} min."),
    Reason.IN_CONTEST: N_("A tournament or the daily deal decides that for this table."),
    DailyReason.TRIED: N_("You have had your try at today's deal: there is a new one tomorrow."),
    DailyReason.DAY_OVER: N_("That day is over: `/okey daily` has today's deal."),
    DailyReason.NOTHING_TO_SHARE: N_("You have no result to share: play it with `/okey daily`."),
    Reason.OWN_MATCH: N_("You played in this match, so ask another moderator to close it."),
    Reason.MIXED_GAMES: N_("`scoring` is for classic Okey, and `hands` and `rising` are for 101."),
    Reason.BUSY: N_("All tables are taken just now: please try again in a few minutes."),
    Reason.TOO_QUICK: N_("You are opening tables too quickly: try again in {seconds} s."),
    Reason.CHANNEL_FULL: N_("This channel has five tables already: join one, or use another."),
    Reason.NOT_IN_HISTORY: N_("That match is not in your history any more."),
    Reason.NO_RECORD: N_("That hand is not on record any more."),
    Reason.HAND_NOT_OVER: N_("A hand has a record only once it has ended."),
    Reason.SEALED: N_("Others can still play these hands: they open when the day is over."),
    Reason.NOTHING_TO_REVIEW: N_(
        "You have no finished hand to review yet: play one with `/okey start`."
    ),
    Reason.NOT_MY_HAND: N_("You can only review a hand that you played to its end."),
    Reason.NO_OWN_MOVE: N_(
        "You made no move of your own in that hand, so there is none to review."
    ),
    **DENIALS,
}


def explain(refusal: Refusal | Refused, _: Translator) -> str:
    sentence = SENTENCES[refusal.reason] if isinstance(refusal, Refused) else refusal.sentence
    return _(sentence, **refusal.values)
