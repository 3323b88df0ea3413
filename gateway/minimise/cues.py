"""How people word a request, a limit, an agreement and small talk, mainly in English and Japanese."""

import re


def one_of(table: str) -> str:
    """A pattern for any alternative in the table. A line break separates alternatives, as `|` does."""
    return f"(?:{'|'.join(line.strip() for line in table.strip().splitlines())})"


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_VERB = one_of("""
    add|adjust|analy[sz]e|apply|archive|audit|back.?up|build|bump|call|change|check|clean|clear|clone|close|commit
    compare|configure|continue|convert|copy|create|cut|debug|delete|deploy|disable|document|download|drop|dump|edit
    email|enable|ensure|execute|explain|export|extract|fetch|figure|find|finish|fix|force|format|generate|get|give|go
    help|implement|import|improve|init|install|investigate|kill|lint|list|load|log|look|make|merge|migrate|modify|move
    notify|open|optimi[sz]e|patch|pin|port|post|print|prune|publish|pull|purge|push|put|read|rebase|rebuild|redo
    refactor|regenerate|reinstall|release|remove|rename|repair|replace|rerun|reset|resolve|restart|restore|retry|revert
    review|rewrite|roll|rotate|run|save|scan|search|seed|send|set|ship|show|sort|split|squash|start|stop|summari[sz]e
    swap|switch|sync|tag|take|tell|test|tidy|translate|trim|truncate|try|turn|undo|uninstall|update|upgrade|upload|use
    verify|wipe|write
""")
_OPENERS = r"(?:(?:and|also|then|now|just|first|next|finally|but|so|please|pls|afterwards|kindly)[ ,]+){0,4}"

# Any other verb shows by its place: first in the sentence, and right before its object.
_NO_VERB = one_of(r"""
    in|on|at|for|of|to|by|from|with|after|before|since|over|about|if|when|while|because|but|and|so
    now|then|today|yesterday|is|are|were|not|what|why|how|where|maybe|here|there|all|both|half|just|also|only
    \w+(?:[^e]ed|ing|ly|[^s]s)
""")

REQUEST = _any_case(
    one_of(rf"""
    ^{_OPENERS}(?!{_NO_VERB} )[a-z-]+ (?:(?:up|out|down|off|over) )?(?:the|an?|all|my|our|th[ei]se?|that|every|any|it)\b
    (?:^|[,;:] |\b(?:and|then|so) ){_OPENERS}{_VERB}\b(?! (?:is|was|are|has|fail|look|seem)|[:=.(]\S)
    \b(?:please|(?:can|could|would|will) (?:you|we)|let'?s|should|must|needs? |have to|goal|task|todo:|(?-i:TODO))
    \b(?:(?:i|we)(?:'d| would)? (?:want|like)|you (?:may|can|are allowed)|feel free|(?:fine|ok|okay|safe|allowed) to)
    [?？]$|ください|下さい|お願い|ほしい|欲しい|たい|ましょう|必要|べき|せよ|しろ
    ていい|てもいい|てよい|構いません|てくれ|もらえ|いただけ|[てで](?:ね|よ|おいて)?[。！!]?$
    """)
)

_FORBIDS = one_of(r"""
    never(?! mind)|(?<!\bi )(?:do not|don['’]?t)(?! (?:know|understand|worry))|avoid|under no circumstances|refrain
    hands off|stay (?:out|away|in|within)|leave\b|keep\b|only\b|no (?:[\w-]+ing|changes|new|more|force|edits)\b
""")
PROHIBITION = _any_case(
    one_of(rf"""
    \b(?:{_FORBIDS}|(?:must|should|shall|may)(?: not|n['’]?t)|not (?:to|be|allowed|permitted)\b|(?:you|we) can(?:no|')t)
    \b(?:forbidden|prohibited|off.limits|untouched|unchanged|read.only|as.is\b|frozen|except\b|unless\b|instead of)
    \b(?:without (?:\w+ing|my|a backup|approval)|(?:ask|tell|check with) (?:me )?(?:before|first))
    \b(?:no one|nobody|nothing) (?:may|should|must)|, not\b
    \b(?:(?:rather|prefer|better|best)(?: (?:that|if))?(?: you| we)? (?:not|didn['’]?t|did not)|do(?: not|n['’]?t) want)
    \b(?:hold (?:off|back)|(?:steer|stay) clear|wait (?:for|until|till|before|with)|stop (?:short|before)|no need to)\b
    \b(?:out of (?:scope|bounds)|not yet\W*$|be careful|preserve\b|stick (?:to|with)|(?:limit|restrict|confine) your)
    ^\W*(?:constraints?|(?:ground )?rules|restrictions|limits|non.goals|don['’]?ts)\W*(?:[:\n]|$)
    ^\W*(?:制約|注意事項)
    \b(?:nicht|niemals|keine[nr]?|ne \w+ pas|jamais|nunca|no \w+[ae]s (?:el|la|los|las)|não|non \w+re)\b
    ないで|ないこと|ないよう|禁止|厳禁|[てで]は(?:いけ|なら|だめ)|ダメ|駄目|不可|不要|[るすう]な(?:[。！!よ]|$)
    ずに|のみ|だけ|以外|避け|控え|やめて|そのまま
    """)
)

# A whole line that is plainly the user's own, even in the middle of something pasted.
_ASKS = r"(?:can|could|would) you|why|what|whatever|how|any idea|you|we|i|under|it's|is"
_WORDS = r"""(?:,? [\w`'"(./~-][^\s={]*+){1,200}+"""
OPENS_INSTRUCTION = _any_case(
    one_of(rf"""
    (?:(?:important|note|ok|oh|btw|p\.?s\.?)\W+)?{_OPENERS}(?:{_FORBIDS}|{_VERB}|{_ASKS}){_WORDS}(?<![;,(])$
    [^\t:\[]*(?:ください|ないで|ないこと|禁止|お願い|して[。！]?$)
    """)
)

# People mark a limit as a heading, a quotation or a warning, which otherwise show that a line was pasted.
EMPHASIS = re.compile(r"(?:[>#/]+|\[?(?:(?i:warning|important|note)|WARN|ERROR|FATAL|CAUTION|DANGER)\]?:?) *")
OPENS_LIMIT = _any_case(rf"{_OPENERS}{_FORBIDS}{_WORDS}$")
ONLY_WORDS = re.compile(rf"[A-Za-z]+{_WORDS}$")
PLAIN_SENTENCE = re.compile(rf"[A-Z][a-z]*{_WORDS}$")
REFERS_BACK = _any_case(r"\b(?:it|this|that|them|those)\W*$|^(?:これ|それ)")

# Words that open a sentence and add nothing to it.
_FILLERS = one_of("""
    ok(?:ay)?|alright|all right|hm+|um+|uh+|oh|ah|well|so|hey|hi|hello|yes|yeah|yep|sure|cool|great|nice|thanks
    actually|anyway|btw|also|and|now|(?:my )?dude|omf?g|wtf|ugh|lol|please|pls|(?:can|could|would) you
    i (?:think|guess|suppose|believe)|i(?:'d| would) like you to|i (?:want|need) you to|we need to|let'?s
""")
_FILLERS_JA = "(?:えっと|あの|では|じゃあ|それでは|はい|すみません(?:が)?|ところで|あと)"
FILLER = _any_case(rf"(?:{_FILLERS}(?:[,.!\s]+|$)|{_FILLERS_JA}[、。\s]+)++")
CHATTER = _any_case(
    one_of(r"""
    thanks?\b|thx|cheers|sorry|good (?:morning|afternoon|evening|job|work)|(?:i )?hope\b|how are you|(?:best )?regards
    (?:i )?appreciate|no (?:rush|worries)|let me know|here(?:'s| is| are)\b|see below|(?:there|again|team|a lot)\W*$
    こんにちは|おはよう|お疲れ|ありがと|よろしく|お世話に|以下|助かり
    """)
)

_AGREES = one_of("""
    y|yes|yeah|yep|yup|sure|go ahead|go on|go for it|proceed|continue|carry on|keep going|do (?:it|that|so)
    sounds good|looks good|lgtm|approved?|confirm(?:ed)?|agreed|correct|try again|retry
""")
_AGREES_JA = one_of("""
    はい|ええ|うん|了解|どうぞ|それで(?:いい|良い)?|続行|お願い(?:します)?
    (?:進めて|続けて|やって|実行して)(?:ください)?
""")
_PADDING = one_of("""
    okay|ok|k|fine|good|great|perfect|right|please|thanks|thank you|go|and|then|now|all|just|both|exactly
    with (?:it|that|the plan)|that(?:'s| is| works)?|this|it|of them
""")
ONLY_AGREES = _any_case(rf"(?:\W*+(?:(?:{_AGREES}|{_PADDING})(?![a-z])|{_AGREES_JA}|です|そのまま|よろしく))++\W*")
_ADDS = r"but|also|and|plus|additionally|one more thing|while you(?:'re| are) (?:at it|there)"
_ADDS += "|ついでに|あと、|それと|追加で"
CONTINUES = _any_case(
    r"(?:(?:okay|ok|oh|please)\W+)?"
    rf"(?:(?:{_AGREES}|{_ADDS}|option \w|the (?:first|second|last))(?![a-z])|{_AGREES_JA})"
)
