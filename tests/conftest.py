import os

from hypothesis import HealthCheck, settings

# No table that a test starts talks through the developer's loudspeakers.
os.environ["PIGASUS_SPEAKER"] = "off"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
