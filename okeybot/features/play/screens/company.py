"""The people at a table as its screens show them: faces, badges, talk and watchers."""

from dataclasses import dataclass, field, replace

from okeybot.chat.ui.words import named_for, plates
from okeybot.features.scores.screens.plates import NO_PORTRAITS, Portraits
from okeybot.features.talk.model import Talk, with_computers
from okeybot.features.talk.screens import bubbles
from okeybot.pictures import Plate
from okeybot.rules import PublicView
from okeybot.tables import Scene, TableInfo
from okeybot.text import Translator


@dataclass(frozen=True)
class Company:
    portraits: Portraits = NO_PORTRAITS
    talk: Talk = field(default_factory=Talk)

    def heard_in(self, scene: Scene[PublicView]) -> "Company":
        """Return the company with the talk of this moment, the computers' words included."""
        return replace(self, talk=with_computers(self.talk, scene.info, scene.view))

    def plates(self, info: TableInfo, _: Translator) -> list[Plate]:
        said, watched = bubbles(self.talk, _), {each.watches for each in info.watchers}
        people = (named_for(info, seat) for seat in info.options.rules.all_seats)
        return [
            replace(
                plate,
                face=self.portraits.faces.get(person.id) if person else None,
                badge=self.portraits.badges.get(person.id) if person else None,
                bubble=said.get(seat, ""),
                tea=seat in self.talk.teas,
                watched=seat in watched,
            )
            for seat, (plate, person) in enumerate(zip(plates(info, _), people, strict=True))
        ]


NO_COMPANY = Company()
