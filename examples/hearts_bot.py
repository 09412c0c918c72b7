"""A Hearts bot that passes its highest cards, and then takes as few tricks as it can."""

RANKS = "23456789TJQKA"


def rank(card):
    return RANKS.index(card[0])


def danger(card):
    """Orders cards by how much it hurts to hold them."""
    return rank(card) + {"QS": 30, "KS": 10, "AS": 10}.get(card, 0)


def choose(view):
    state, legal = view["state"], view["decision"]["legal"]
    if state["phase"] == "passing":
        return {"type": "pass", "cards": sorted(state["hand"], key=danger)[-3:]}
    cards = [action["card"] for action in legal]
    return {"type": "play", "card": card_to_play(cards, [play["card"] for play in state["trick"]])}


def card_to_play(cards, trick):
    if not trick:
        return min(cards, key=danger)
    led = trick[0][1]
    winning = max(rank(card) for card in trick if card[1] == led)
    losing = [card for card in cards if card[1] != led or rank(card) < winning]
    return max(losing, key=danger) if losing else min(cards, key=danger)
