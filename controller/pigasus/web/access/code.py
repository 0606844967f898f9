"""The code in the table's printed address, which lets in any device that opens it."""

import hmac
import secrets
from collections.abc import Iterable

from pigasus.store import Store
from pigasus.web.pin import Locked
from pigasus.words import tr

_KEY = "access.code"
# No two of these look alike on paper. Ten of them are 49 bits, too many to guess over a network.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 10


def current_code(store: Store) -> str:
    """It is made when it is first wanted."""
    with store.transaction():
        code: str | None = store.settings.get(_KEY)
        return code or renew_code(store)


def renew_code(store: Store) -> str:
    """Addresses printed before no longer let anybody in. Devices that are in stay in."""
    letters = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
    code = f"{letters[:5]}-{letters[5:]}"
    store.settings.set(_KEY, code)
    return code


def check_code(store: Store, typed: str) -> None:
    """Capitals, spaces and the hyphen make no difference."""
    if not hmac.compare_digest(_letters(typed), _letters(current_code(store))):
        raise Locked(
            "wrong-code",
            tr(
                "That is not this table's code. "
                "Check it for typos, or ask a parent to print the address again."
            ),
        )


def with_code(store: Store, addresses: Iterable[str]) -> list[str]:
    code = current_code(store)
    return [f"{address}/?code={code}" for address in addresses]


def _letters(code: str) -> bytes:
    return "".join(filter(str.isalnum, code.lower())).encode()
