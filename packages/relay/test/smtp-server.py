"""An SMTP server on loopback. It prints its port, then each sign-in and mail as a line of JSON.

With a certificate and a key as arguments, it offers STARTTLS.
"""
import asyncio, email, email.policy, json, ssl, sys
from aiosmtpd.smtp import SMTP, AuthResult


def tell(**what):
    print(json.dumps(what), flush=True)


def authenticate(server, session, envelope, mechanism, given):
    tell(user=given.login.decode(), secure=session.ssl is not None)
    return AuthResult(success=given.password == b"p@ss/word", handled=False)


class Handler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 <b>No such user</b>"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        headers = {name.lower(): str(value) for name, value in mail.items()}
        tell(to=envelope.rcpt_tos, headers=headers, text=mail.get_content().replace("\r\n", "\n"))
        return "250 OK"


async def main():
    tls = None
    if sys.argv[1:]:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(*sys.argv[1:])
    options = dict(hostname="localhost", authenticator=authenticate, auth_require_tls=False)
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(Handler(), tls_context=tls, **options), "127.0.0.1", 0
    )
    tell(port=server.sockets[0].getsockname()[1])
    await server.serve_forever()


asyncio.run(main())
