"""What the table says and shines in a game of Chordata."""
