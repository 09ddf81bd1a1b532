"""What the tutor knows of each game.

`*_faults` has a game's right solution as named steps, and its table of faults. `*_examiner` has
the hands or cases that a solution is tried on, and how its answers are read.
"""

from handcraft.tutor.diagnosis.solution import Examiner
from handcraft.tutor.games.camel_examiner import CAMEL_EXAMINER, JOKER_EXAMINER
from handcraft.tutor.games.house_examiner import HOUSE_EXAMINER
from handcraft.tutor.games.poker_examiner import POKER_EXAMINER

EXAMINERS: dict[str, Examiner] = {
    each.game.name: each
    for each in (CAMEL_EXAMINER, JOKER_EXAMINER, POKER_EXAMINER, HOUSE_EXAMINER)
}
