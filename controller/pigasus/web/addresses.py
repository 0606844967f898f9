"""The addresses at which a tablet can reach this table."""

import socket

from pigasus.network.announced_name import announced_name


def addresses(host: str, port: int, *, own_network: bool = False) -> list[str]:
    """The name first, then the numbers, for tablets on which .local names fail.

    `own_network` is for an installed table, whose computer and network are its own.
    """
    if host in ("0.0.0.0", "::"):
        name = announced_name() if own_network else None
        names = [name or f"{socket.gethostname().split('.')[0].lower()}.local", *_own_numbers()]
    else:
        names = [f"[{host}]" if ":" in host else host]
    return [f"http://{name}{'' if port == 80 else f':{port}'}" for name in names]


def _own_numbers() -> list[str]:
    import ifaddr

    numbers = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return [number for number in numbers if not number.startswith("127.")]
