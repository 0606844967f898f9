"""The host's side of the wire: ports, sessions with the nodes, and their clocks."""
