"""Reader control: how the readers are to scan, and what is known of their health."""
