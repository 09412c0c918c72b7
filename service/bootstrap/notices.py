"""Builds the pipeline of notices and its use cases."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.store.disputes import DisputeRepository
from projections.read_models.follower import Follower
from service.application.limits import NOTICE_MAILS_A_DAY
from service.application.notices.account_mails import AccountMailTasks
from service.application.notices.channels import Channels
from service.application.notices.mail_codes import MailCodes
from service.application.use_cases.email import EmailService
from service.application.use_cases.notices import NoticeService
from service.application.use_cases.push import PushService
from service.application.use_cases.webhooks import WebhookService
from service.bootstrap.parts import Core
from workers.notices.attempts import Attempts
from workers.notices.digests import DigestRounds
from workers.notices.http_sender import HttpSender
from workers.notices.mail_addresses import sender_address
from workers.notices.posts import Posts
from workers.notices.push import PushKey
from workers.notices.rounds import CurrentNotices, PostRounds
from workers.notices.sending import NoticeTasks
from workers.notices.smtp_sender import SmtpSender
from workers.notices.wording import Wording
from workers.tasks import Task


@dataclass(frozen=True)
class Notices:
    tasks: Sequence[Task]
    attempts: Attempts
    notices: NoticeService
    webhooks: WebhookService
    push: PushService
    email: EmailService


def assemble_notices(core: Core, follower: Follower, push_key: PushKey) -> Notices:
    settings, database, tables, limits = core.settings, core.database, core.tables, core.operations.limits
    players, tokens, passwords = core.accounts.players, core.accounts.tokens, core.accounts.passwords
    now, reach, site = tables.now, settings.webhook_addresses, settings.site_url
    channels = Channels(database, tables, follower.log_end, core.read_models.listings, limits)
    codes = MailCodes(core.operations.installation)
    attempts, wording = Attempts(), Wording(site, players.names)
    current = CurrentNotices(database, tables, DisputeRepository(tables.events))
    posts = Posts(HttpSender(reach, attempts=attempts), wording, push_key, settings.public_url is not None)

    digests, mail_tasks = None, []
    if settings.smtp_url and settings.mail_from:
        sender = SmtpSender(settings.smtp_url, sender_address(settings.mail_from), attempts)
        digests = DigestRounds(current, sender, wording, NOTICE_MAILS_A_DAY if limits.enforced else None)
        mail_tasks = AccountMailTasks(database, now, channels, players, codes, sender, site).all()
    sends_mail = digests is not None

    return Notices(
        [*NoticeTasks(database, now, PostRounds(current, posts), digests).all(), *mail_tasks],
        attempts,
        NoticeService(database, now, core.access, follower, push_key.public, sends_mail),
        WebhookService(channels, limits, reach),
        PushService(channels, limits, reach, settings.public_url),
        EmailService(database, now, channels, players, tokens, passwords, codes, limits, sends_mail),
    )
