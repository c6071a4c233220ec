"""What released versions depend on, seen from outside. Nothing here imports the package.

The expected values are in people's data files and scripts. If one fails, change the code.
"""
