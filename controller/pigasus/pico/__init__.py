"""What the host does with a Pico outside a game: flashing it, and driving its pins for the doctor."""
