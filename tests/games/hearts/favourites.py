import numpy as np


def favourites(choices, gaps):
    """The card that scores best in each decision."""
    return np.maximum.reduceat(choices.cards * (gaps == 0), choices.starts)
