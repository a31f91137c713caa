"""The sentences with which steps at a table are refused, where several steps share one."""

from okeybot.text import N_

TABLE_CLOSED = N_("This table has closed: open a new one with `/okey start`.")
TABLE_FULL = N_("This table is full: join its queue, or open another with `/okey start`.")
ALREADY_ANSWERED = N_("That request has been answered already.")
CANNOT_RETURN = N_("You cannot come back to this match: open a new one with `/okey start`.")
PERSON_GONE = N_("That person is not here any more.")
OUT_OF_DATE = N_("That button was out of date, so nothing changed.")
PRIVATE = N_("This table is for invited people: open your own with `/okey start`.")
NO_SUCH_PRESET = N_("This server has no preset of that name: pick one from the list.")
NOBODY_TO_CALL = N_("There is nobody to call: members sign up in `/okey tables`.")
IN_CONTEST = N_("You cannot do that in a tournament or the daily deal.")
NO_RECORD = N_("That hand is not on record any more.")
HAND_NOT_OVER = N_("A hand has a record only once it has ended.")
SEALED = N_("Others can still play these hands: they open when the day is over.")
