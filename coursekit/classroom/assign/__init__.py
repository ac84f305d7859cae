"""From a roster and a choice of exercises to hand-outs. `command.py` is the way in."""
