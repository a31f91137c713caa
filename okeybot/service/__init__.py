"""The use cases, with the locks, alarms and admission behind them. No Discord, and no wording."""
