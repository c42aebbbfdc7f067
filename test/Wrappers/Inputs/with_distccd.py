"""Runs a command with DISTCC_HOSTS naming a distccd of its own, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# distccd gives up root, and then can read neither a private home nor lit's temporary folder.
with tempfile.TemporaryDirectory(dir="/tmp") as folder:
    tree = Path(folder)
    tree.chmod(0o755)
    build = Path(shutil.which("froe-cc")).parent.parent
    for name in ("bin/froe-cc", "lib/libFroe.so"):
        (tree / name).parent.mkdir()
        shutil.copy(build / name, tree / name)
    (tree / "compilers").write_text(f"{tree}/bin/froe-cc\n")

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    listen = ["--listen=127.0.0.1", "--allow=127.0.0.1", f"--port={port}"]
    server = subprocess.Popen(
        ["distccd", "--daemon", "--no-detach", "--log-stderr", "--jobs=1", *listen],
        env={"PATH": "/usr/bin:/bin", "DISTCC_CMDLIST": str(tree / "compilers")}
        | {name: os.environ[name] for name in ("LD_PRELOAD", "ASAN_OPTIONS") if name in os.environ},
        start_new_session=True,
    )
    try:
        while server.poll() is None:
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        settings = {"DISTCC_HOSTS": f"127.0.0.1:{port}", "DISTCC_FALLBACK": "0", "DISTCC_DIR": folder}
        status = subprocess.run(sys.argv[1:], env=os.environ | settings).returncode
    finally:
        os.killpg(server.pid, 15)
        server.wait()
sys.exit(status)
