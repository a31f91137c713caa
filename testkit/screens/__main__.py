"""`python -m testkit.screens FEATURE [FOLDER] [WORD]`: check and photograph its screens.

With a WORD, only the samples whose names have it.
"""

import asyncio
import sys
from pathlib import Path

from okeybot.text import LANGUAGES
from testkit.screens import phone, rules

feature, folder, word = [*sys.argv[1:], "", ""][:3]
if folder:
    Path(folder).mkdir(parents=True, exist_ok=True)
screens = {
    f"{name} ({language})": screen
    for language in LANGUAGES
    for name, screen in rules.samples(feature, language).items()
    if word in name
}
for name, (height, wraps) in asyncio.run(phone.measure(screens, folder and Path(folder))).items():
    print(
        f"{height:5} px  {name}",
        *rules.faults(name, screens[name]),
        *phone.faults(name, height, wraps),
        sep="  ✗ ",
    )
