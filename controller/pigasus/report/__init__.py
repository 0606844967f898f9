"""Reports: a stored game as a table script that has no names, and replays to the same result.

`stored_steps` reads the journal, `retelling` plays it through the rules again, `event_lines` puts each event
into words, and `writing` makes the script. `sim/script_events.py` reads those words back.
"""
