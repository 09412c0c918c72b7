from domain.canonical import SECOND, millis


class TestClock:
    """Stands still until it is moved."""

    __test__ = False

    def __init__(self, start="2027-01-05T10:00:00.000Z"):
        self.moment = millis(start)

    def __call__(self):
        return self.moment

    def advance(self, seconds):
        self.moment += round(seconds * SECOND)
