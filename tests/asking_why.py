"""Why a product lost a fact, and what fixes it, asked by the product's name and the turn."""

from mostrador.analysis.facts import diagnosis, fixes


def diagnose(facts, product, fact, turn=None):
    replay = facts.results.replay(product)
    return diagnosis.diagnose(facts, fact, replay, replay.at(turn))


def find_fixes(facts, product, fact, turn=None):
    replay = facts.results.replay(product)
    return fixes.find_fixes(facts, fact, replay, replay.at(turn))
