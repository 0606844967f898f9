"""The network of an installed table: its name, its hotspot, and the Wi-Fi that a parent chooses."""
