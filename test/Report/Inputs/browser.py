"""Drives headless Chromium through the DevTools protocol, on a pair of pipes."""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
    "--user-data-dir=profile",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "PageDown": 34, "End": 35, "Home": 36, "ArrowUp": 38, "ArrowDown": 40}


class Browser:
    def __init__(self) -> None:
        # Chromium reads commands from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh", *FLAGS]
        command += ["--no-sandbox"] if os.getuid() == 0 else []
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread, self.count = b"", 0
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(1280, 800)

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        # It quits when its commands end.
        self.process.stdin.close()
        self.process.wait()

    def call(self, method: str, **params: Any) -> Any:
        self.count += 1
        request = {"id": self.count, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                chunk = self.process.stdout.read(1 << 16)
                assert chunk, "Chromium has quit"
                self.unread += chunk
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            assert message.get("method") != "Runtime.exceptionThrown", message
            if message.get("id") == self.count:
                # A page that is being replaced has nothing to evaluate in.
                assert "result" in message or method == "Runtime.evaluate", message
                return message.get("result", {"result": {}})

    def value(self, script: str) -> Any:
        return self.call("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def expect(self, script: str, expected: Any = True) -> None:
        """Waits until the script gives that value."""
        deadline = time.monotonic() + 30
        while (found := self.value(script)) != expected:
            assert time.monotonic() < deadline, f"{script}\n  is {found!r},\n not {expected!r}"
            time.sleep(0.02)

    def expect_texts(self, selector: str, *texts: str) -> None:
        self.expect(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)", list(texts)
        )

    def resize(self, width: int, height: int) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def load(self, method: str, **params: Any) -> None:
        self.value("window.isOld = true")
        self.call(method, **params)
        self.expect("!window.isOld && document.readyState === 'complete'")

    def open(self, name: str, fragment: str = "") -> None:
        self.load("Page.navigate", url=Path(name).resolve().as_uri() + fragment)

    def press(self, key: str, times: int = 1) -> None:
        for kind in ["rawKeyDown", "keyUp"] * times:
            self.call(
                "Input.dispatchKeyEvent", type=kind, key=key, code=key, windowsVirtualKeyCode=KEY_CODES[key]
            )

    def type(self, text: str) -> None:
        for character in text:
            self.call("Input.insertText", text=character)

    def click(self, selector: str, text: str = "") -> None:
        """Clicks the middle of the first such element that has the text in it."""
        x, y = self.value(f"""{{
            const all = [...document.querySelectorAll({json.dumps(selector)})];
            const element = all.find(e => e.textContent.includes({json.dumps(text)}));
            element.scrollIntoView({{block: "nearest"}});
            const box = element.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2] }}""")
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
