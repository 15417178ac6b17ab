"""Take the manual's picture of the page, with its example and the default model. It needs Chromium on PATH.

python -m benchmarks.screenshot
"""

import argparse
import shutil

from playwright.sync_api import sync_playwright

from benchmarks.serving import serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", default="docs/page.png")
    parser.add_argument("--model", default="default")
    args = parser.parse_args()
    with serving("--model", args.model) as (_, port), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 1280, "height": 600})
        page.goto(f"http://127.0.0.1:{port}")
        page.wait_for_selector("mark")
        page.screenshot(path=args.out, full_page=True)


if __name__ == "__main__":
    main()
