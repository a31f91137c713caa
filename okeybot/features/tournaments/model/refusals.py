"""The sentences with which a tournament refuses, where several steps share one."""

from okeybot.text import N_

BEGUN = N_("This tournament has begun already: you can follow it in its threads.")
TIME_PASSED = N_("That starting time has passed: choose a later one.")
