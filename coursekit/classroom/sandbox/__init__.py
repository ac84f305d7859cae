"""Running students' code. `process.py` is the grader's side, and `worker.py` runs inside `walls.py`."""
