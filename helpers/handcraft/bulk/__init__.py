"""Many hands at once, with NumPy. A card is the number `4 * (rank - 2) + suit`, from 0 to 51."""

from handcraft.bulk.hands import choices, odds, scores, strengths

__all__ = ["choices", "odds", "scores", "strengths"]
