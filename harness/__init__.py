"""Runs the real game for the tests, the benchmark and the pictures: commands, servers, browsers."""
