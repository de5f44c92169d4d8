"""The words that name a speaker, in English and Spanish, for every format that spells roles out."""

import re
import unicodedata

from mostrador.base.errors import InputError
from mostrador.readers.parts.fields import as_text, excerpt
from mostrador.scenario import Role


def _words(**roles: str) -> dict[str, str]:
    return {word: role for role, words in roles.items() for word in words.split(", ")}


# The first group always names a speaker. Each later group is more likely to start an ordinary line.
ROLE_WORDS = _words(
    user="user, usuario, usuaria, human, humano, humana",
    assistant="assistant, asistente, ai, ia, bot, chatbot, ai assistant, asistente virtual",
)
NAMES = _words(
    user="you, me, tú, tu, yo, customer, client, cliente, prompter",
    assistant="chatgpt, gpt, gpt-4, gpt-4o, gpt-5, claude, gemini, bard, copilot, bing, grok, deepseek, "
    "llama, mistral, perplexity, model, modelo, agent, agente",
)
QUESTION_WORDS = _words(
    user="q, p, question, pregunta, prompt",
    assistant="a, r, answer, respuesta, response, reply, completion",
)
OTHER_ROLES = _words(
    system="system, sistema, system prompt, system message, prompt del sistema, prompt de sistema, "
    "custom instructions, instrucciones personalizadas",
    developer="developer, desarrollador",
    tool="tool, herramienta, observation, ipython",
    function="function, función",
)
PRODUCT = re.compile(
    r"(?:cursor|cline|codex|windsurf|cascade|aider|qwen|kimi|le chat|chatgpt|gpt|claude|gemini|grok|deepseek|llama|bard"
    r"|mistral|perplexity|meta ai|luzia|(?:github |microsoft )?copilot)"
    r"(?:[ -](?:code|cli|sonnet|opus|haiku|pro|flash|mini|ai)|[ -]?\d[\w.]*+)*+"
)
ROLES: tuple[Role, ...] = ("system", "developer", "user", "assistant", "tool", "function")
_ALL = ROLE_WORDS | NAMES | QUESTION_WORDS | OTHER_ROLES


def known_role(word: object) -> Role | None:
    """The role that a word names, if any.

    >>> known_role(" Usuario: ")
    'user'
    """
    name = (
        _ALL.get(unicodedata.normalize("NFKC", word[:60]).strip().rstrip(":.").lower())
        if isinstance(word, str)
        else None
    )
    return next((role for role in ROLES if role == name), None)


def is_an_assistant(name: str) -> bool:
    """Whether a name can hardly be anything else. "Response" and "Model" can."""
    name = " ".join(name.lower().split())
    return ROLE_WORDS.get(name) == "assistant" or bool(PRODUCT.fullmatch(name))


def role_of(word: object, number: int) -> Role:
    """The role of the message with this number, or a refusal that names it."""
    if role := known_role(word):
        return role
    if word is None or word == "":
        raise InputError("read.message", number=number)
    raise InputError("read.role", number=number, role=excerpt(as_text(word), 30))
