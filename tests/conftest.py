from hypothesis import HealthCheck, settings

# Seeded and untimed, so that a run gives the same result on any machine under any load.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("long", settings.get_profile("seeded"), max_examples=3_000)
settings.load_profile("seeded")
