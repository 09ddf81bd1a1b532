"""Cards and charts as pictures. Nothing here knows a rule: callers say what to mark."""
