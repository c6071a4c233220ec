"""Speed and memory, as ratios within one run: `python3 run.py bench [PART...]`."""
