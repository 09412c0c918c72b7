"""The rates and quotas of tournaments. The limits on one tournament's size are in `domain.tournament.sizes`."""

from service.application.limits import Quota, Rate

NEW_TOURNAMENTS = Rate("new tournaments", "20 per day")
ENTRIES = Rate("entries into tournaments", "100 per day")
DOWNLOADS = Rate("downloads of tournaments", "30 per hour")

ORGANISED = Quota("unfinished tournaments of your own", 10, "Cancel one, or let one end first.")
ENTERED = Quota("entries in unfinished tournaments", 20, "Withdraw from one, or let one end first.")
