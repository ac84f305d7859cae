"""From what came back to marks, sheets and feedback. `command.py` is the way in."""
