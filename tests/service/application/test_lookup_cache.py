from service.application.accounts.cache import LookupCache
from tests.support.clock import TestClock


def cache_of(stored, clock, during_load=lambda: None):
    def load(keys):
        found = {key: stored[key] for key in keys if key in stored}
        during_load()
        return found

    return LookupCache(load, clock.monotonic)


def test_a_value_is_cached_for_a_second_even_if_the_wall_clock_is_set_back():
    stored, clock = {"id": "Ann"}, TestClock()
    cache = cache_of(stored, clock)
    assert cache.get(["id", "unknown"]) == {"id": "Ann"}
    stored["id"] = "Anna"
    clock.step(-3600)
    clock.advance(0.999)
    assert cache.get(["id"]) == {"id": "Ann"}
    clock.advance(0.001)
    assert cache.get(["id"]) == {"id": "Anna"}


def test_a_value_loaded_before_a_change_is_not_cached_after_it():
    stored = {"id": "Ann"}

    def rename():
        stored["id"] = "Anna"
        cache.clear()

    cache = cache_of(stored, TestClock(), rename)
    assert [cache.get(["id"])["id"] for _ in range(2)] == ["Ann", "Anna"]


def test_a_slow_load_does_not_extend_a_values_life():
    stored, clock = {"id": "Ann"}, TestClock()
    cache = cache_of(stored, clock, lambda: clock.advance(1))
    cache.get(["id"])
    stored["id"] = "Anna"
    assert cache.get(["id"]) == {"id": "Anna"}
