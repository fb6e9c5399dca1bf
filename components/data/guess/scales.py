"""The common worded scales, in English, German, French, Spanish, Portuguese, Italian and Dutch.

Each point of a scale is a pattern for its wordings, whose first is the English one.
"""

import re
from functools import cache

NO, YES = (
    "no|n|false|f|absent|unchecked|not selected|nein|falsch|non|faux|falso|"
    "não|nee|onwaar|nej|nei|nie|ne|нет|ложь|否|いいえ",
    "yes|y|true|t|present|checked|selected|ja|wahr|oui|vrai|s[íiì]|verdadero|sim|verdadeiro|"
    "vero|waar|tak|ano|да|истина|是|はい",
)
NON_ANSWER = re.compile(
    r"(i )?(do not|don.?t) know.*|(prefer not|decline).*|refus.*|not (applicable|sure|answered|asked)|unsure|"
    r"no (answer|response|opinion)|n/?a|dk|missing|wei(ß|ss) nicht|keine angabe|(je )?ne sai[st] pas|"
    r"nsp|no s[ée]|ns/nc|não sei|non so|weet niet|[-.]+"
)
_VERY = "(strongly|completely|totally|entirely)"
_MUY = "(totalmente|completamente|muy|fortemente|assolutamente|del tutto)"
_BIT = "(somewhat|slightly|mildly|tend to|rather|partly|algo|parcialmente|abbastanza|enigszins)"
_FAIRLY = "(moderately|mostly)"
_NEUTRAL = (
    r"neutral|neither.*|(about )?the same|"
    r"undecided|neutre|neutro|neutrale|neutraal|teils.*|weder.*|unentschieden|"
    r"n[ié] .* n[ié] .*|nem .* nem .*|indiferente"
)
_DISAGREE = "(disagree|en desacuerdo|discordo|in disaccordo|(mee )?oneens)"
_AGREE = "(agree|de acuerdo|concordo|d.accordo|(mee )?eens)"
_UNHAPPY = (
    "((dis|un)satisfied|unlikely|unimportant|unhappy|inaccurate|uncomfortable|untrue|difficult|worse|"
    "unzufrieden|insatisfait|insatisfecho|insatisfeito)"
)
_HAPPY = (
    "(satisfied|likely|important|happy|accurate|comfortable|true|easy|better|"
    "zufrieden|satisfait|satisfecho|satisfeito)"
)
_MOST = "(very|much|sehr|très|muy|muito)"

# In a scale with two poles, each point that is used brings its opposite, so that the steps stay even.
TWO_POLES = (
    (NO, YES),
    (
        f"strongly disagree|({_VERY}|{_MUY}|helemaal|zeer) {_DISAGREE}|{_DISAGREE} ({_VERY}|{_MUY})|"
        "(stimme|trifft) (überhaupt|gar) nicht zu|pas du tout d.accord",
        f"disagree|({_FAIRLY} )?{_DISAGREE}|{_DISAGREE} {_FAIRLY}|(stimme|trifft) nicht zu|pas d.accord",
        f"somewhat disagree|{_BIT} {_DISAGREE}|{_DISAGREE} ({_BIT}|a little)|(stimme|trifft) eher nicht zu|"
        "plutôt pas d.accord",
        _NEUTRAL,
        f"somewhat agree|{_BIT} {_AGREE}|{_AGREE} ({_BIT}|a little)|(stimme|trifft) eher zu|plutôt d.accord",
        f"agree|({_FAIRLY} )?{_AGREE}|{_AGREE} {_FAIRLY}|(stimme|trifft) zu|d.accord",
        f"strongly agree|({_VERY}|{_MUY}|helemaal|zeer) {_AGREE}|{_AGREE} ({_VERY}|{_MUY})|"
        "(stimme|trifft) (voll|völlig|voll und ganz) zu|tout à fait d.accord",
    ),
    (
        f"extremely dissatisfied|(extremely|completely) {_UNHAPPY}",
        f"very dissatisfied|{_MOST} {_UNHAPPY}",
        f"dissatisfied|({_FAIRLY} )?{_UNHAPPY}",
        f"somewhat dissatisfied|({_BIT}|eher|plutôt) {_UNHAPPY}",
        _NEUTRAL,
        f"somewhat satisfied|({_BIT}|eher|plutôt) {_HAPPY}",
        f"satisfied|({_FAIRLY} )?{_HAPPY}",
        f"very satisfied|{_MOST} {_HAPPY}",
        f"extremely satisfied|(extremely|completely) {_HAPPY}",
    ),
)
ONE_POLE = (
    (
        "never|none of the time|nie|niemals|jamais|nunca|mai|nooit",
        "almost never|very rarely|fast nie|casi nunca|quase nunca",
        "rarely|a little of the time|seldom|selten|rarement|rara vez|raramente|zelden",
        "occasionally|gelegentlich|ocasionalmente",
        "sometimes|some of the time|"
        "manchmal|parfois|quelquefois|a veces|algunas veces|às vezes|a volte|qualche volta|soms",
        "about half the time|fairly often",
        "often|frequently|oft|häufig|souvent|a menudo|frecuentemente|frequentemente|spesso|vaak",
        "very often|very frequently|usually|most of the time|sehr oft|meistens|très souvent",
        "almost always|fast immer|casi siempre|quase sempre",
        "always|all of the time|immer|toujours|siempre|sempre|altijd",
    ),
    (
        "very poor|very bad|terrible|sehr schlecht|très mauvais|muy malo",
        "poor|bad|schlecht|mauvais|malo",
        "fair|average|neutral|ok|acceptable|mittel|moyen|regular",
        "good|gut|bon|bueno",
        "very good|sehr gut|très bon|muy bueno",
        "excellent|ausgezeichnet|excelente",
    ),
    (
        "none",
        "very low|sehr niedrig|très faible|muy bajo",
        "low|mild|niedrig|gering|faible|bajo",
        "medium|moderate|average|mittel|moyen|medio",
        "high|severe|hoch|élevé|alto",
        "very high|very severe|sehr hoch|très élevé|muy alto",
    ),
    (
        r"not at all( \w+)?|not important|very slightly or not at all",
        r"slightly( \w+)?|a little( bit)?|several days|not very \w+",
        r"somewhat( \w+)?",
        r"moderately( \w+)?|more than half the days",
        "quite a bit|important",
        r"very( \w+)?|a lot|nearly every day",
        r"extremely( \w+)?|a great deal",
    ),
)
SCALES = (*TWO_POLES, *ONE_POLE)


@cache
def point_of(word: str, scale: int) -> int | None:
    """Where a word in lower case stands on one of `SCALES`."""
    return next((at for at, wordings in enumerate(SCALES[scale]) if re.fullmatch(wordings, word)), None)
