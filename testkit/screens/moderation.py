"""A sample of each of a moderator's screens."""

from itertools import cycle, islice

from okeybot.chat.ui.confirm import question_screen
from okeybot.features.moderation import screens
from okeybot.features.moderation.actions import Moderate, ShowMember
from okeybot.features.moderation.model import Bar, ModAction, ModLogEntry, Named, Profile, bar_mark
from okeybot.features.moderation.service import OWN_CONTEST, RIVAL
from okeybot.features.scores.model.records import PastMatch, PastParticipant
from okeybot.paging import Page, page_of
from okeybot.tables import Options
from testkit.store.samples import AYSE, DENIZ, NOW, SERVER, info

NAMES = ("Ayşe Yıldız", "Bora", "Cem Karaca", "Deniz Kaya")
PEOPLE = [Named(AYSE.id + n, name) for n, name in enumerate(islice(cycle(NAMES), 40))]


def samples(_):
    ayse, mod, empty = PEOPLE[0], PEOPLE[3], Page((), 0, 1, 0)
    bars = [Bar(each, bar_mark(SERVER, each.id), NOW) for each in (Named(None), *PEOPLE)]
    log = [ModLogEntry(kind, mod, ayse, None, NOW) for kind in islice(cycle(ModAction), 20)]
    seats = tuple(PastParticipant(p.id, p.name, n, not n, False) for n, p in enumerate(PEOPLE[:4]))
    options = Options.of(game="101", side_penalty=True)
    past = [
        PastMatch(2**51 + n, SERVER, options, (98, 404, 512, 630), (0,), seats, True, NOW)
        for n in range(9)
    ]
    matches = page_of(past, 1, screens.MATCHES_A_PAGE)
    own = {Moderate(ModAction.VOID, ayse.id, each.table_id): _(OWN_CONTEST) for each in past}
    table = info(AYSE, DENIZ)
    rival = {
        Moderate(ModAction.BAR, ayse.id): _(RIVAL),
        Moderate(ModAction.REMOVE, ayse.id, table.id): _(OWN_CONTEST),
    }

    def question(kind):
        text = screens.question(kind, ayse, past[0] if kind is ModAction.VOID else None, _)
        does, back = Moderate(kind, ayse.id, table.id), ShowMember(ayse.id)
        return question_screen(text, _(screens.LABELS[kind]), does, "", back, _)

    return {
        "list of players": screens.players_screen(page_of(PEOPLE, 1, screens.PEOPLE_A_PAGE), _),
        "no players": screens.players_screen(empty, _),
        "list of bars": screens.bars_screen(page_of(bars, 0, screens.PEOPLE_A_PAGE), _),
        "log": screens.log_screen(page_of(log, 1, screens.ENTRIES_A_PAGE), _),
        "member": screens.member_screen(Profile(ayse, True, True, 12), [table], {}, True, _),
        "rival": screens.member_screen(Profile(ayse, False, False, 1), [table], rival, False, _),
        "matches": screens.matches_screen(ayse, matches, {}, _),
        "matches of one's own contest": screens.matches_screen(ayse, matches, own, _),
        **{f"question, {kind}": question(kind) for kind in ModAction},
    }
