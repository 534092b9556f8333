"""The port that the plugin dials. Whoever holds it leads."""

import errno
import os
import socket

from ds_indexer.errors import DsError

PORT_VARIABLE = "FIGMA_AGENT_MCP_PORT"
_PLUGIN_PORT = 1998
"""Compiled into the released plugin."""

_LOOPBACK = {"127.0.0.1": socket.AF_INET, "::1": socket.AF_INET6}
"""The plugin dials `localhost`, which may mean either."""
_CONNECT_SECONDS = 0.05
"""Loopback accepts at once, but Windows takes two seconds to refuse."""
_NO_IPV6 = (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT, errno.EPROTONOSUPPORT)


def bridge_port() -> int:
    text = os.environ.get(PORT_VARIABLE, "").strip() or str(_PLUGIN_PORT)
    if not (text.isdecimal() and len(text) <= 5 and 0 < int(text) < 2**16):
        raise DsError(f'{PORT_VARIABLE} is "{text}"; it must be a port number from 1 to 65535')
    return int(text)


def holder(port: int) -> str | None:
    """The URL at which some program listens on the port."""
    for host in _LOOPBACK:
        try:
            socket.create_connection((host, port), _CONNECT_SECONDS).close()
        except OSError:
            continue
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return None


def claim(port: int) -> list[socket.socket]:
    """Listens on every loopback address, or on none if another program has the port."""
    # macOS and Windows would let us bind loopback from under a program that listens on all interfaces.
    if holder(port):
        return []
    listeners: list[socket.socket] = []
    for host, family in _LOOPBACK.items():
        try:
            listeners.append(socket.create_server((host, port), family=family))
        except OSError as error:
            if listeners and error.errno in _NO_IPV6:
                break
            for listener in listeners:
                listener.close()
            if error.errno == errno.EADDRINUSE:
                return []
            raise DsError(f"cannot listen for the Figma plugin on port {port}: {error.strerror}") from None
        # Without this a small reply would wait 40 ms for an acknowledgement.
        listeners[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listeners
