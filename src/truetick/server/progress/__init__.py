"""What a player keeps between matches: wallet, items, achievements and saves."""
