from domain.canonical import SECOND, millis


class TestClock:
    """A clock that changes only when a test advances or steps it."""

    __test__ = False

    def __init__(self, start="2027-01-05T10:00:00.000Z"):
        self.moment, self.stepped_by = millis(start), 0

    def __call__(self):
        return self.moment

    def now(self):
        return self.moment

    def monotonic(self):
        return self.moment - self.stepped_by

    def synchronise(self):
        pass

    def advance(self, seconds):
        self.moment += round(seconds * SECOND)

    def step(self, seconds):
        """Changes the wall time but not the monotonic time, as an operator or NTP does."""
        self.advance(seconds)
        self.stepped_by += round(seconds * SECOND)
