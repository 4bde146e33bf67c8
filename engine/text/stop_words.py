"""The words of each language that say nothing of a text's subject."""

import stopwordsiso

_ISO_CODES = {
    "arabic": "ar",
    "armenian": "hy",
    "basque": "eu",
    "catalan": "ca",
    "czech": "cs",
    "danish": "da",
    "dutch": "nl",
    "finnish": "fi",
    "french": "fr",
    "german": "de",
    "greek": "el",
    "hindi": "hi",
    "hungarian": "hu",
    "indonesian": "id",
    "irish": "ga",
    "italian": "it",
    "lithuanian": "lt",
    "norwegian": "no",
    "persian": "fa",
    "polish": "pl",
    "portuguese": "pt",
    "romanian": "ro",
    "russian": "ru",
    "spanish": "es",
    "swedish": "sv",
    "turkish": "tr",
}
# Stopwords ISO's English has 1,300 words, among them "computer", "test" and "value", which students search for.
# This is the usual short list, as in the `stopwords` package (ISC licence).
_ENGLISH = """
a about above after again against all am an and any are aren't as at be because been before being below
between both but by can't cannot could couldn't did didn't do does doesn't doing don't down during each few
for from further had hadn't has hasn't have haven't having he he'd he'll he's her here here's hers herself
him himself his how how's i i'd i'll i'm i've if in into is isn't it it's its itself let's me more most
mustn't my myself no nor not of off on once only or other ought our ours ourselves out over own same shan't
she she'd she'll she's should shouldn't so some such than that that's the their theirs them themselves then
there there's these they they'd they'll they're they've this those through to too under until up very was
wasn't we we'd we'll we're we've were weren't what what's when when's where where's which while who who's
whom why why's with won't would wouldn't you you'd you'll you're you've your yours yourself yourselves
""".split()
# Some lists have every digit and letter, but these tell "python 2" from "python 3", and C from R.
_TELLING = frozenset("0123456789cr")

LISTED_LANGUAGES = ("english", *_ISO_CODES)


def stop_list(language: str) -> frozenset[str]:
    """An entry may be several words, as "aren't" is."""
    if language == "english":
        return frozenset(_ENGLISH)
    return frozenset(stopwordsiso.stopwords(_ISO_CODES[language])) - _TELLING
