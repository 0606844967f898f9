"""The bench trial: a builder and two readers settle what is untried, before the other parts are bought."""
