"""Measuring the rules that a solution really follows, and how they differ from the real ones.

Start at `keys.diagnose_key`, or at `totals` for a whole solution. Both call `ordering.examine`,
which asks about crashes, then `categories`, then `tie_breaks`. Each step measures first, and then
looks in the game's table of `faults` for one that gives the same results. The games are in
`tutor.games`, and docs/diagnosis.md follows an example from end to end.
"""
