"""Mail says only that something is waiting. It never carries a question, a memo or a matter's id."""

import re
import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from jobs.settings import MailSettings

_ADDRESS = re.compile(r"[\w.+'-]+@[\w.-]+", re.ASCII)


def address_of(user: str | None, settings: MailSettings) -> str | None:
    address = user if user and "@" in user else f"{user or ''}@{settings.domain}"
    return address if settings.host and _ADDRESS.fullmatch(address) else None


def send(settings: MailSettings, to: str, subject: str, text: str) -> None:
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = settings.sender, to, subject
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="nightclerk.invalid")
    message.set_content(text)
    with smtplib.SMTP(settings.host, settings.port, timeout=60) as server:
        if settings.starttls:
            server.starttls(context=ssl.create_default_context())
        if settings.login:
            server.login(settings.login, settings.password)
        server.send_message(message)
