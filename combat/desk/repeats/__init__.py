"""Makes any POST safe to send twice: a repeat is given the first one's response."""
