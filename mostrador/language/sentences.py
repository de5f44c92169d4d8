"""Sentences, and the kinds of thing that a user's sentence can be. Patterns match normalized text."""

import re
from collections.abc import Iterator
from typing import Literal

from mostrador.language.text import normalize

Kind = Literal["instruction", "personal", "request", "question", "statement"]

# It opens with one set of characters, which `re` scans for faster than for alternatives.
_BREAK = re.compile(r"""[.!?…。！？\n](?:(?<=[。！？\n])|["'”»)*_]{0,3}(?=[ \t]{1,9}[^\sa-záéíóúñ]))""")
_ABBREVIATION = re.compile(r"(?:\b(?:Mrs?|Ms|Dra?|Sra?|St|Prof|vs|e\.g|i\.e|p\. ?ej|[A-Z])|^\s*\d+)\.$")
_BULLET = re.compile(r"^(?:[-*•>]|#{1,6}|\d{1,3}[.)])\s+")


def spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. Together the spans cover the text."""
    start = 0
    for mark in _BREAK.finditer(text):
        end = mark.end()
        if mark[0] != "." or not _ABBREVIATION.search(text[max(start, end - 8) : end]):
            yield start, end
            start = end
    yield start, len(text)


def sentences(text: str) -> list[str]:
    """
    >>> sentences("Ask Dr. Ruiz. It costs $3.50!\\n- Today")
    ['Ask Dr. Ruiz.', 'It costs $3.50!', 'Today']
    """
    found = (_BULLET.sub("", text[start:end].strip()) for start, end in spans(text))
    return [sentence for sentence in found if sentence]


def any_of(phrases: str) -> str:
    """A pattern for any of these phrases. They are parted by `;`, and a line may break after `|`."""
    joined = re.sub(r"\|\s+", "|", phrases)
    return "(?:" + "|".join(phrase.strip() for phrase in joined.split(";")) + r")\b"


SPELLED = any_of(
    """two; three; four; five; six; seven; eight; nine; ten; eleven; twelve; fifteen; twenty; thirty; forty;
    fifty; sixty; eighty; hundred; thousand; dos; tres; cuatro; cinco; seis; siete; ocho; nueve; diez; doce;
    quince; veinte; treinta; cuarenta; cincuenta; sesenta; ochenta; cien; mil"""
)
# What may stand before the word that decides: "Also, please …", "Por cierto, …".
_OPENING = r"^\W*(?:" + any_of(
    """hi; hello; hey; ok(?:ay)?; oh; so; and; but; also; well; actually; please; by the way; btw; fyi; note;
    first; now; then; just; important; update; correction; for context; hola; oye; bueno; vale; ah; y; pero;
    ademas; tambien; por cierto; por favor; en realidad; primero; ahora; ojo; importante; correccion; nota"""
) + r"\W+){0,4}"  # fmt: skip
_CLAUSE = rf"(?:{_OPENING}|[,:;] (?:(?:and|but|so|please|y|pero|asi que|por favor),? )?| (?:and|but|y|pero) )"

_REMEMBER = re.compile(
    rf"(?:{_OPENING}|[,:;] |\b(?:please|can you|could you|want you to|puedes|podrias|quiero que) )"
    + any_of(
        """remember(?! (?:when|what|how|where|who|if)\\b); keep in mind; bear in mind; (?:don'?t|do not|never) forget;
        make a note; note that; save (?:this|that); memori[sz]e; recuerd(?:a|es)(?:lo)?; acuerdate;
        recordar que; no (?:te )?olvides; ten (?:en cuenta|presente); toma nota; anota; memoriza;
        guarda (?:esto|que|en)"""
    )
)
_STANDING = re.compile(
    any_of(
        r"""\bfrom now on; \bgoing forward; \bfor the rest of; \bin (?:all|every|each) (?:of )?(?:your )?(?:answer|
        repl|response)\w*; \byou (?:must|should always|should never); \bde ahora en adelante;
        \ba partir de ahora; \ben (?:todas tus|cada) respuestas?"""
    )
    + f"|{_CLAUSE}"
    + any_of(
        """(?<!\\bi )always; (?<!\\bi )never(?! mind); do not; don'?t(?! (?:know|worry)); avoid; stop \\w+ing;
        answer; reply; respond; call me; address me; refer to; speak; talk to me; act as; stick to; use; format;
        keep (?:it|your|the|all|every|answers|replies|responses); be (?:brief|concise|formal|direct); only use;
        (?:start|end|begin|finish|sign) (?:every|each|all); (?:write|give)(?: me)? (?:all|every\\w*|in|only|your);
        i (?:want|need|would like) (?:you to|(?:your|all|every) (?:answer|repl|response)\\w*);
        (?:siempre|nunca|jamas) (?:me )?\\w+(?:a|e|as|es|me);
        no (?:me |lo |la )?(?!tienes|sabes|eres|puedes)\\w{2,}[ae]s;
        (?:no|sin) (?!problem|thanks|worries|idea|embargo|duda|gracias)\\w{4,}(?=, p|\\W*$);
        evita; responde(?:me)?; contesta(?:me)?; llamame; tratame; tuteame;
        habla(?:me)?(?! (?:de(?! (?:usted|tu)\\W*$)|del|sobre)\\b); refierete; actua como;
        usa; utiliza; manten; limita(?:te)?; se (?:breve|concis[oa]|formal|direct[oa]);
        (?:empieza|termina|cierra|acaba|firma) (?:cada|siempre|todas); (?:escribe|dame) (?:siempre|tod[oa]s?|en|solo);
        (?:quiero|necesito) que (?:me |siempre |no |nunca )?(?:respondas|contestes|uses|hables|escribas|llames|tus)"""
    )
)
_PERSONAL = re.compile(
    rf"(?:{_OPENING}|[,:;] (?:so |and |but |y |pero )?| (?:and|but|y|pero) )"
    + any_of(
        """(?:i'?m|i am|we'?re|we are)(?! (?:not sure|sorry|wondering|asking|confused|glad|curious|afraid|thinking));
        (?:i|we)(?:'ve)?(?: (?:also|now|just|recently|usually|always|never|only|still|really|actually|no longer|
        don'?t|do not|can'?t|cannot))*+ (?!(?:am|are|think|thought|mean|meant|wants?|wanted|need|needed|see|wonder|
        wondered|guess|know|knew|understand|would|will|can|could|should|must|might|agree|hope|suppose|asked|said|
        tried|mentioned|did|was|forgot|get|appreciate|believe|
        have (?:(?:a|one|another) question|to|no idea)|\\w+ (?:it|that|this|you|your))\\b)\\w{2,};
        (?:my|our) (?!question|point|guess|bad)(?:[\\w'-]+ ){1,4}(?:is|are|was|has|have|can'?t|cannot|will|
        \\w{3,}s|\\w{3,}ed);
        (?:(?:yo|ya|no|ahora|solo|siempre|nunca|tambien|normalmente) )*(?:soy|somos|vivo|vivimos|trabajo|
        trabajamos|estudio|prefiero|preferimos|odio|uso|usamos|hablo|
        tengo(?! (?:una|otra) (?:pregunta|duda)| que)|tenemos|naci|suelo|vendo|
        cocino|compro|reparto|manejo|conduzco|juego|practico|escribo|tomo|doy clases|pago|alquilo|entreno|viajo|
        dirijo|llevo|acabo de|acabamos de|estoy(?! (?:de acuerdo|segur|pensando))|
        me (?:llamo|dedico|gustan?|encantan?|mude|case|cambie|pase|hice)|nos mudamos|(?:me )?he \\w+[ai]do|
        (?!vamos|podemos|podriamos|hagamos|sigamos|veamos|digamos|supongamos)\\w{2,}[aei]mos|
        como (?:carne|pescado|gluten)|deje|empece|compre|vendi|cambie de|alquile|puedo (?:comer|tomar|beber));
        (?:mis?|nuestr[oa]s?) (?!pregunta|duda)(?:\\w+ ){1,4}(?:es|son|era|estan?|tienen?|se llaman?|viven?|
        trabajan?|cumple|sera|no puede)"""
    )
)
_REQUEST = re.compile(
    _OPENING
    + any_of(
        """write; give; tell; show; make; list; explain; help; draft; suggest; find; create; summari[sz]e; translate;
        describe; compare; add; check; fix; plan; draw; rewrite; calculate; search; read; run; i (?:want|need);
        escribe(?:me)?; dame; dime; muestra(?:me)?; haz(?:me)?; explica(?:me)?; ayudame; redacta; sugiere(?:me)?; busca;
        crea; resume; traduce; compara; anade; agrega; revisa; corrige; calcula; prepara(?:me)?; cuentame; lee;
        propon; quiero; necesito"""
    )
)
_POLITE_ORDER = re.compile(
    _OPENING
    + any_of("(?:can|could|would) you; puedes; podrias")
    + r".*\b"
    + any_of("always; never; from now on; stop; call me; siempre; nunca; de ahora en adelante; dejar de; llamarme")
)
_CHANGE = re.compile(
    r"\b"
    + any_of(
        """no longer; any ?more; now; moved; changed; switched; instead; actually; correction; update; quit; new;
        replaced; ya no; ahora; mude; mudamos; mudado; cambi\\w+; en realidad; correccion; en vez de; en lugar de;
        deje; nuev[oa]"""
    )
)
_LONGEST = 400  # A longer "sentence" is a table or a log, and would make the patterns slow.


def _is_question(sentence: str) -> bool:
    return sentence.rstrip("\"'”»)* ").endswith(("?", "？"))


def asks_to_remember(sentence: str) -> bool:
    normalized = normalize(sentence[:_LONGEST])
    if _is_question(sentence) and not re.search(r"\b(?:can|could) you remember that|recordar que", normalized):
        return False
    return bool(_REMEMBER.search(normalized))


def is_personal(sentence: str) -> bool:
    """Whether the user says something about themselves. Of a question, only its lead-in counts."""
    if _is_question(sentence):
        sentence = sentence.rpartition("¿" if "¿" in sentence else ",")[0]
    return len(sentence) <= _LONGEST and bool(_PERSONAL.search(normalize(sentence)))


def signals_change(sentence: str) -> bool:
    return bool(_CHANGE.search(normalize(sentence[:_LONGEST])))


def kind_of(sentence: str) -> Kind:
    """
    >>> [kind_of(s) for s in ("Never use lists.", "Vivo en Lima.", "Write a poem.", "Why?")]
    ['instruction', 'personal', 'request', 'question']
    """
    normalized = normalize(sentence[:_LONGEST])
    if _is_question(sentence):
        return "instruction" if _POLITE_ORDER.match(normalized) else "question"
    order, about_them = _STANDING.search(normalized), _PERSONAL.search(normalized)
    if order and not (about_them and about_them.start() < order.start() and order[0].startswith(" ")):
        return "instruction"  # "I cook and use gas" is about them; "I cook, so use grams" is an order.
    if about_them or _REMEMBER.search(normalized):
        return "personal"
    return "request" if _REQUEST.search(normalized) else "statement"
