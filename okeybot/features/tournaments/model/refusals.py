"""The sentences with which a tournament refuses, where several steps share one."""

from okeybot.text import N_

BEGUN = N_("This tournament has begun already: you can follow it in its threads.")
NOT_ORGANISER = N_("That is for the organiser, or a moderator who is not playing in it.")
TIME_PASSED = N_("That starting time has passed: choose a later one.")
