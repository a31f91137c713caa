"""Medals, badges and titles in words, and on a shelf."""

from collections.abc import Mapping

from okeybot.chat.ui.parts import Picture, dotted, lines
from okeybot.features.scores.model.awards import AwardNews, Awards, Title
from okeybot.pictures import Badge, badges_picture
from okeybot.text import N_, Translator

MOST_NAMED, MOST_TO_EARN = 3, 5

TITLES = {
    Title.ROOKIE: N_("Rookie"),
    Title.REGULAR: N_("Regular"),
    Title.OLD_HAND: N_("Old hand"),
    Title.MASTER: N_("Master"),
    Title.LEGEND: N_("Legend"),
}
# Each one's name and what earns it, the easiest first.
BADGES = {
    Badge.FIRST_WIN: (N_("First win"), N_("Win a match.")),
    Badge.SHOWING: (N_("Sharp eye"), N_("Show the indicator.")),
    Badge.PARTNERS_WIN: (N_("Good partner"), N_("Win a match with a partner.")),
    Badge.OKEY_FINISH: (N_("Okey finish"), N_("Finish by throwing the okey.")),
    Badge.SEVEN_PAIRS: (N_("Pairs finish"), N_("Finish with pairs.")),
    Badge.COMEBACK: (N_("Comeback"), N_("Win a match from last place, after two hands or more.")),
    Badge.WEEK_STREAK: (N_("Week's streak"), N_("Play the daily deal seven days in a row.")),
    Badge.CLEAN_SWEEP: (N_("Clean sweep"), N_("Win every hand of a match of three or more.")),
    Badge.ELDEN: (N_("Elden finish"), N_("In 101, go out in one turn before anyone opens.")),
    Badge.HUNDRED_MATCHES: (N_("100 matches"), N_("Play a hundred matches.")),
    Badge.THREE_EXPERTS: (N_("Expert beater"), N_("Win a match against three expert computers.")),
    Badge.PAIRS_AND_OKEY: (N_("Pairs and okey"), N_("Finish with pairs by throwing the okey.")),
    Badge.BRONZE: (N_("Bronze medal"), N_("Come third in a tournament or a season.")),
    Badge.SILVER: (N_("Silver medal"), N_("Come second in a tournament or a season.")),
    Badge.GOLD: (N_("Gold medal"), N_("Win a tournament or a season.")),
}


def tell_news(news: AwardNews, _: Translator, name: str = "") -> str:
    """One line that announces awards: to their owner, or with an escaped `name` to everyone."""
    named = [f"**{_(BADGES[badge][0])}**" for badge in news.badges]
    if news.title:
        named.insert(0, _("the title **{title}**", title=_(TITLES[news.title])))
    awards = ", ".join(named[:MOST_NAMED])
    if more := len(named[MOST_NAMED:]):
        awards = _("{awards} and {count} more", awards=awards, count=more)
    if name:
        return "🎖️ " + _("{name} has earned: {awards}", name=name, awards=awards)
    return "🎖️ " + _("You have earned: {awards}", awards=awards)


def tell_title(awards: Awards, _: Translator) -> str | None:
    """A person's title, and how far the next one is."""
    if awards.title is None:
        return None
    onward = awards.next_title and _.ngettext(
        "{count} more hand to {title}",
        "{count} more hands to {title}",
        awards.next_title - awards.hands,
        title=_(TITLES[awards.next_title]),
    )
    return dotted(f"🎖️ **{_(TITLES[awards.title])}**", onward or None)


def shelf(badges: Mapping[Badge, int], _: Translator, most: int | None = None) -> Picture | None:
    """The picture of a person's medals and badges, or of the `most` best."""
    if not badges:
        return None
    shown = [
        (badge, _(BADGES[badge][0]) + (f" ×{count}" if count > 1 else ""))
        for badge, count in list(badges.items())[:most]
    ]
    title = _("Medals and badges")
    alt = f"{title}: {', '.join(caption for _badge, caption in shown)}."
    return Picture("badges.png", badges_picture(title, shown), alt)


def tell_to_earn(awards: Awards, _: Translator) -> str | None:
    """The easiest few badges that a person lacks, and what earns each."""
    lacking = [badge for badge in BADGES if badge not in awards.badges][:MOST_TO_EARN]
    told = [f"**{_(BADGES[badge][0])}:** {_(BADGES[badge][1])}" for badge in lacking]
    return lines("-# " + _("Next to earn"), *told) if told else None
