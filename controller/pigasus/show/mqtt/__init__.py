"""Tells a home's MQTT broker what happens at the table. paho is imported only once a broker is given."""
