"""What a host runs: the bot as a process, its health, the doctor and the demo."""
