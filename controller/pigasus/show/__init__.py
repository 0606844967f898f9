"""The show: what the table says, sounds and shines, as timed cues, and the outputs that play them."""
