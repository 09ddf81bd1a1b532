"""Three ways to find out which mistake a solution makes, all fed by one catalogue."""

from handcraft.tutor.checking import check
from handcraft.tutor.debugging import debug
from handcraft.tutor.explaining import explain
from handcraft.tutor.verdict import ExerciseError, Verdict

__all__ = ["ExerciseError", "Verdict", "check", "debug", "explain"]
