"""The stand-in for Discord, and the builders that tests and benchmarks share."""
