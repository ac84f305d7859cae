"""A page as a PDF, printed by a browser."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


class PrintingError(OSError):
    pass


def to_pdf(page: str, query: str = "") -> bytes:
    browser = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not browser:
        raise PrintingError(
            "A PDF needs Chrome, Chromium or Edge. If you have one, set CHROMIUM to its path."
        )
    with tempfile.TemporaryDirectory() as scratch:
        source, printed = Path(scratch) / "page.html", Path(scratch) / "page.pdf"
        source.write_text(page, encoding="utf-8")
        options = ["--headless", "--no-pdf-header-footer", "--virtual-time-budget=30000", "--no-first-run"]
        options += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        options += [f"--user-data-dir={scratch}/profile", f"--print-to-pdf={printed}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.append("--no-sandbox")  # it does not start as root otherwise
        ran = subprocess.run([browser, *options, source.as_uri() + query], capture_output=True, text=True)
        if not printed.exists():
            raise PrintingError(f"{browser} made no PDF. It said: {ran.stderr[-500:]}")
        return printed.read_bytes()
