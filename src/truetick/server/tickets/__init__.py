"""Solo matches: the ticket that starts one, and the verification of its replay."""
