"""The games on offer, and every build that a ticket, room or replay still needs."""
