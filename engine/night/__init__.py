"""Game night: sign-up, rounds of tables, standings and a final, for any game and with no Discord in it."""
