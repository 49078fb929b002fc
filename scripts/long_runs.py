"""What the commands that fit and train the coach share. Each can be stopped at any time, and resumed."""

import argparse
import os
from pathlib import Path


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return number


def run_parser(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"python -m scripts.{name}", description=description)
    parser.add_argument("--seed", type=int, default=0, help="of the shuffles and all other chance (default: 0)")
    parser.add_argument("--positions", type=positive, default=500, help="for each search (default: 500)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), help="processes (default: one for each core)")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="pause after this long")
    return parser


def save(path: Path, content: bytes) -> None:
    """All of it or none, whenever the process is stopped."""
    draft = path.with_name(f"{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)
