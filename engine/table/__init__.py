"""The asyncio table: seats, clocks, reaction windows and saving, for any game."""
