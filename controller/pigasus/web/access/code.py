"""The code in the table's printed address, which lets in any device that opens it."""

import hmac
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress

from pigasus.store import Store
from pigasus.store.files import replacing
from pigasus.web.pin import Locked
from pigasus.words import tr

SPARE_NAME = "address-code"
"""A copy beside the store. With the PIN and the devices lost, the printed address may be the only way in."""
_KEY = "access.code"
# No two of these look alike on paper. Ten of them are 49 bits, too many to guess over a network.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 10


def current_code(store: Store) -> str:
    """It is made when it is first wanted. A store that was lost gets it back from its spare."""
    with store.transaction():
        code: str | None = store.settings.get(_KEY) or _spare(store)
        return _keep(store, code) if code else renew_code(store)


def renew_code(store: Store) -> str:
    """Addresses printed before no longer let anybody in. Devices that are in stay in."""
    letters = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
    return _keep(store, f"{letters[:5]}-{letters[5:]}")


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


def _keep(store: Store, code: str) -> str:
    if store.directory and _spare(store) != code:
        spare = store.directory / SPARE_NAME
        with suppress(OSError):
            # First, so that a full card cannot keep a code that a parent has replaced.
            spare.unlink(missing_ok=True)
            with replacing(spare, private=True) as file:
                file.write(f"{code}\n".encode())
    store.settings.set(_KEY, code)
    return code


def _spare(store: Store) -> str | None:
    with suppress(OSError, ValueError):
        code = (store.directory / SPARE_NAME).read_text().strip() if store.directory else ""
        if re.fullmatch(f"[{_LETTERS}]{{5}}-[{_LETTERS}]{{5}}", code):
            return code
    return None


def _letters(code: str) -> bytes:
    return "".join(filter(str.isalnum, code.lower())).encode()
