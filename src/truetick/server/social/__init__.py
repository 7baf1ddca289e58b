"""Friends, presence, chat, invitations, blocks and reports."""
