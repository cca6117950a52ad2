"""Table codes, and the tokens that stand for devices."""

import hashlib
import re
import secrets

# One of each group that looks alike (0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), or none.
CODE_ALPHABET = "23456789ACDEFHJKMNPRTUWXY"
CODE_LENGTH = 6
TOKEN = re.compile(r"[\w-]{32}", re.ASCII)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str | None:
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else None


def new_token() -> str:
    return secrets.token_urlsafe(24)


def device_of(token: str) -> str:
    """The only form in which a token is stored. It has 192 random bits, so needs no salt."""
    return hashlib.sha256(token.encode()).hexdigest()
