"""Published figures, shown beside our own measurements and never turned into a score."""

# Petrov et al., "Language Model Tokenizers Introduce Unfairness Between Languages", NeurIPS 2023:
# tokens relative to English on FLORES-200. The o200k_base figures are this project's, by their method.
_LANGUAGES = ("pt", "es", "de", "fr", "zh", "ja", "ru", "ar", "hi")
LANGUAGE_RATIOS = {
    "r50k_base": dict(zip(_LANGUAGES, (1.94, 1.99, 2.14, 2.00, 3.21, 3.00, 5.74, 4.40, 7.46), strict=True)),
    "cl100k_base": dict(zip(_LANGUAGES, (1.48, 1.55, 1.58, 1.60, 1.91, 2.30, 2.49, 3.04, 4.79), strict=True)),
    "o200k_base": dict(zip(_LANGUAGES, (1.22, 1.32, 1.30, 1.36, 1.28, 1.68, 1.42, 1.37, 1.56), strict=True)),
}

# Liu et al., "Lost in the Middle", TACL 2024: accuracy in percent with 20 documents, by the position of
# the one that holds the answer, and then with that document alone.
ANSWER_POSITIONS = (1, 5, 10, 15, 20)
LOST_IN_THE_MIDDLE = {
    "LongChat-13B 16K": ((68.6, 57.4, 55.3, 52.5, 55.0), 82.6),
    "MPT-30B-Instruct": ((53.7, 51.8, 52.2, 52.7, 56.3), 81.7),
    "Llama-2-70b-chat": ((56.8, 53.3, 54.1, 59.7, 69.5), 84.7),
}

# NoLiMa, ICML 2025: the claimed window, and the longest context that keeps 85% of the short-context score.
NOLIMA = {
    "GPT-4o": ("128K", "8K"),
    "Claude 3.5 Sonnet": ("200K", "4K"),
    "Gemini 1.5 Pro": ("2M", "2K"),
    "Llama 3.3 70B": ("128K", "2K"),
}
