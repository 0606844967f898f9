"""Parts that games share: ruling a race, scoring, taking turns, and a view that needs no page of its own."""
