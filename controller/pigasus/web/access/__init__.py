"""Who may use the table: `rules` says who may call each route, and `gate` enforces that."""
