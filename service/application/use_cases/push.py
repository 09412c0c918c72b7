"""Web Push subscriptions. Each belongs to the token of the device that made it, and ends when that is revoked."""

from dataclasses import dataclass

import msgspec

from domain.refusals import Malformed, NotFound
from service.application import limits
from service.application.accounts.callers import Bearer
from service.application.limits import Limits
from service.application.notices.channels import Channel, Channels, NewChannel, count
from workers.notices.addresses import Reach, checked_url
from workers.notices.push import Subscription, contact_among
from workers.notices.schema import channels


@dataclass(frozen=True)
class PushService:
    channels: Channels
    limits: Limits
    reach: Reach
    public_url: str | None

    def subscribe(self, caller: Bearer, endpoint: str, p256dh: bytes, auth: bytes, origin: str | None) -> Channel:
        """Sets the device's subscription. Sending the same one again changes nothing, unless it was switched off.

        `origin` is the site as the browser names it, which is only given to that browser's push service as a contact.
        """
        keys = msgspec.json.encode(Subscription(p256dh, auth, contact_among(self.public_url, origin))).decode()
        new = NewChannel("push", self._checked(endpoint), keys, token=caller.token_id)
        this_device, this_browser = channels.c.token == caller.token_id, channels.c.address == new.address
        if not self.channels.find(this_device, this_browser, channels.c.secret == keys, channels.c.enabled):
            self.limits.spend(limits.PUSH_SUBSCRIPTIONS, caller.player)
            with self.channels.adding(caller.player, new) as (db, _):
                # A browser gets only the notices of whoever subscribed in it last.
                db.execute(channels.delete().where(channels.c.kind == "push", this_device | this_browser))
                others = count(db, channels.c.player == caller.player, channels.c.kind == "push")
                self.limits.must_have_room(limits.PUSH_DEVICES, others)
        return self.get(caller)

    def get(self, caller: Bearer) -> Channel:
        if found := self.channels.find(channels.c.token == caller.token_id):
            return found[0]
        raise NotFound("subscription")

    def unsubscribe(self, caller: Bearer) -> None:
        self.channels.delete(channels.c.token == caller.token_id)

    def send_test(self, caller: Bearer) -> None:
        self.channels.send_test(self.get(caller))

    def _checked(self, endpoint: str) -> str:
        url = checked_url(endpoint, self.reach, "endpoint")
        if self.reach == "public" and not url.startswith("https://"):
            raise Malformed({"endpoint": ["Must begin with https://."]})
        if url.partition("//")[2].startswith("["):
            raise Malformed({"endpoint": ["Must name its host, and not give an IPv6 address."]})
        return url
