from hypothesis import HealthCheck, settings

# Seeded, and free of clocks, so that a run on a busy machine gives the same verdict.
settings.register_profile(
    "dicekit",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("dicekit"), max_examples=1000, derandomize=False
)
settings.load_profile("dicekit")
