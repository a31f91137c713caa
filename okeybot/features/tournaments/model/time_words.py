"""The English and Turkish words for times, and one plain spelling for what people type."""

import re
from unicodedata import combining, normalize


def _numbered(*lists: str, first: int) -> dict[str, int]:
    """Number the words of each list. Spellings of one word are joined by slashes."""
    return {
        word: number
        for words in lists
        for number, spellings in enumerate(words.split(), first)
        for word in spellings.split("/")
    }


WEEKDAYS = _numbered(
    "monday/mon tuesday/tue/tues wednesday/wed/weds thursday/thu/thur/thurs friday/fri"
    " saturday/sat sunday/sun",
    "pazartesi/pzt sali/sal carsamba/car/crs persembe/per/prs cuma/cum cumartesi/cmt/cts pazar",
    first=0,
)
MONTHS = _numbered(
    "january/jan february/feb march/mar april/apr may june/jun july/jul august/aug"
    " september/sep/sept october/oct november/nov december/dec",
    "ocak/oca subat/sub mart nisan/nis mayis haziran/haz temmuz/tem agustos/agu eylul/eyl"
    " ekim/eki kasim/kas aralik/ara",
    first=1,
)
DAYS_AHEAD = _numbered("today/bugun/this/bu tomorrow/tmrw/tmr/yarin overmorrow", first=0)
MINUTES_IN = {
    unit: minutes
    for minutes, units in (
        (1, "m min mins minute minutes dk dak dakika dakikaya"),
        (60, "h hr hrs hour hours sa saat saate"),
        (24 * 60, "d day days gun gune"),
        (7 * 24 * 60, "week weeks hafta"),
    )
    for unit in units.split()
}
# The hours that each covers. Those from 24 on are the small hours of the next day.
PARTS_OF_DAY = {
    word: hours
    for hours, words in (
        (range(1, 12), "morning sabah sabahi sabahleyin"),
        (range(11, 17), "noon midday oglen ogle ogleyin ogleni"),
        (range(12, 19), "afternoon"),
        (range(15, 20), "aksamustu"),
        (range(15, 27), "evening aksam aksami aksama aksamleyin"),
        (range(17, 30), "night gece gecesi geceleyin"),
        (range(24, 25), "midnight"),
    )
    for word in words.split()
}

# "on" is ten in Turkish and a filler in English, so `_PHRASES` settles it.
_NUMBERS = _numbered(
    "one two three four five six seven eight nine ten eleven twelve",
    "bir iki uc dort bes alti yedi sekiz dokuz",
    first=1,
) | {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_NUMBERS |= {"yirmi": 20, "otuz": 30, "kirk": 40, "elli": 50}
_TENS = "twenty|thirty|forty|fifty|ten|yirmi|otuz|kirk|elli"
_ONES = "|".join(word for word, number in _NUMBERS.items() if number < 10)
_TURKISH_ONES = "bir|iki|uc|dort|bes|alti|yedi|sekiz|dokuz"

# Each is replaced in turn, before and after number words become digits.
_PHRASES = {
    r"^\+|[.!]+$|,(?!\d)| - ": " ",
    rf"(\d|\b(?:{_TURKISH_ONES}|on|bucuk|{'|'.join(MONTHS)})) ?'?[dt][ae]\b": r"\1 at",
    rf"\bon ?(?=(?:{_TURKISH_ONES}|bucuk|dk|dakika\w*|saate?|gun|at)\b)|\bon$": "ten ",
    r"\b(?:the )?day after tomorrow|\bobur ?gun|\byarindan sonra": "overmorrow",
    r"\bogleden sonra": "afternoon",
    r"\bgece ?yarisi(?:nda)?": "midnight",
    r"\baksam ustu": "aksamustu",
    r"\b(?:tonight|tonite|bugece)\b": "today night",
    r"\bbuaksam": "bu aksam",
    r"\bbu gun\b": "bugun",
    r"\b(?:next week|(?:gelecek|onumuzdeki) hafta)\b": "haftaya",
    r"\b(?:gelecek|onumuzdeki)\b": "next",
    r"\b(?:half (?:an )?hour|yarim saate?)\b": "30 min",
    r"\b(?:(?:a )?quarter of an hour|ceyrek saate?)\b": "15 min",
    r"\ban? (?=hour|day|week|minute)": "1 ",
    r"\b([ap])\.m\b\.?": r"\1m",
}
_PHRASES_WITH_DIGITS = {
    r"(\d) (?:and a half|bucuk) (?=hour|saat|day|gun)": r"\1.5 ",
    r"(\d) (hours?) and a half": r"\1.5 \2",
    r"\bhalf past (\d+)": r"\1:30",
    r"\b(?:a )?quarter past (\d+)": r"\1:15",
    r"(\d) bucuk": r"\1:30",
    r"(\d)(?:st|nd|rd|th)\b": r"\1",
    r"\bo'?clock\b": " at",
    r"(\d{4}-\d\d-\d\d)t": r"\1 ",
}


def plain_spelling(typed: str) -> str:
    """Fold case and accents, write numbers as digits, and give each set phrase one word."""
    letters = normalize("NFKD", typed).casefold().replace("ı", "i").replace("’", "'")
    text = _replace(_PHRASES, "".join(each for each in letters if not combining(each)))
    text = re.sub(
        rf"\b(?:({_TENS})[ -]?({_ONES})|({'|'.join(_NUMBERS)}))\b",
        lambda words: str(sum(_NUMBERS[word] for word in words.groups() if word)),
        text,
    )
    return _replace(_PHRASES_WITH_DIGITS, text)


def _replace(phrases: dict[str, str], text: str) -> str:
    for pattern, plain in phrases.items():
        text = re.sub(pattern, plain, " ".join(text.split()))
    return " ".join(text.split())
