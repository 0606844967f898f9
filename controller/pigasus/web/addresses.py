"""The addresses at which a tablet can reach this table."""

import socket


def addresses(host: str, port: int) -> list[str]:
    """The name first, then the numbers, for tablets on which .local names fail."""
    if host in ("0.0.0.0", "::"):
        names = [f"{socket.gethostname().split('.')[0].lower()}.local", *_own_numbers()]
    else:
        names = [f"[{host}]" if ":" in host else host]
    return [f"http://{name}{'' if port == 80 else f':{port}'}" for name in names]


def _own_numbers() -> list[str]:
    import ifaddr

    numbers = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return [number for number in numbers if not number.startswith("127.")]
