"""What every game shares: the protocol, moves, events, card files, house rules and shuffles."""
