"""The ``svd-lab`` command."""

import argparse
import ipaddress
import os
import socket
import sys
from pathlib import Path

import psutil
import segno

ROOT = Path(__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="svd-lab",
        description="Open SVD Lab, an interactive course on the singular value decomposition.",
        epilog="Any other option goes to Streamlit, such as --server.headless=true.",
        allow_abbrev=False,
    )
    parser.add_argument("--port", type=int, help="the port to listen on (default: 8501)")
    parser.add_argument("--classroom", action="store_true", help="open it to the local network")
    arguments, options = parser.parse_known_args()

    port = arguments.port or (8501 if arguments.classroom else None)
    if port:
        options.append(f"--server.port={port}")
    if arguments.classroom:
        addresses = [f"http://{host}:{port}" for host in local_hosts()]
        if not addresses:
            parser.exit(1, "This machine is on no network. Join the class's, then try again.\n")
        invite(addresses)
        os.environ["SVD_LAB_CLASSROOM"] = addresses[0]
        options += ["--server.address=0.0.0.0", "--server.allowedHosts=*"]
        options.append("--browser.serverAddress=localhost")

    # Streamlit puts this folder on the path too, but only once the server is starting.
    sys.path.insert(0, str(ROOT))
    from streamlit.web import cli

    from lessons.shared.server import close_leaks

    close_leaks()
    cli.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit")


def local_hosts() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the room's network first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    virtual = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "bridge")
    found = [
        (name.lower().startswith(virtual), ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def invite(addresses: list[str]) -> None:
    print("SVD Lab is open to the local network. Anyone who can reach this machine can use it,")
    print("without a password and without encryption. Press Ctrl+C to close it.\n")
    print(f"  Students go to {addresses[0]}")
    for address in addresses[1:]:
        print(f"  or, on another of this machine's networks, {address}")
    segno.make_qr(addresses[0]).terminal(compact=True)
    sys.stdout.flush()


if __name__ == "__main__":
    main()
