"""Measure Referee on this machine, and print the figures as Markdown."""

import argparse
import asyncio
import sys
import traceback
from dataclasses import replace
from pathlib import Path

import uvloop

from benchmarks import films, machine, photos, site
from benchmarks.measures import MEASURES
from benchmarks.plan import FULL, QUICK, Plan
from benchmarks.report import as_markdown
from referee.server import open_files

SECONDS_FOR_ONE_MEASURE = 900


def main() -> int:
    options = parse_options()
    if options.photos:
        print(asyncio.run(photos.report(options.photos)))
        return 0
    if options.films:
        print(asyncio.run(films.report(options.films)))
        return 0
    if options.site:
        print(site.report())
        return 0

    open_files.raise_limit()  # The soak holds 4,000 sockets.
    plan = replace(QUICK if options.quick else FULL, database_url=options.database_url)
    print(as_markdown([plan.caption, *machine.describe(plan.database_url)]))
    failed = False
    for name in options.only:
        print(f"\n### {name}\n", flush=True)
        try:
            print(uvloop.run(run(name, plan)), flush=True)
        except Exception:  # The other measures are still worth running.
            traceback.print_exc()
            print("Not measured.")
            failed = True
    return 1 if failed else 0


async def run(name: str, plan: Plan) -> str:
    async with asyncio.timeout(SECONDS_FOR_ONE_MEASURE):
        return as_markdown([finding async for finding in MEASURES[name](plan)])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="use small sizes, for rough figures")
    parser.add_argument(
        "--only",
        type=measure_names,
        default=list(MEASURES),
        metavar="NAME[,NAME]",
        help=f"any of {', '.join(MEASURES)} (default: all)",
    )
    parser.add_argument(
        "--database-url",
        metavar="URL",
        help="a database that Referee may fill and prune (default: a temporary SQLite file)",
    )
    parser.add_argument(
        "--photos",
        type=Path,
        metavar="FOLDER",
        help="measure the card reader instead, on the photos that truth.json files there label",
    )
    parser.add_argument(
        "--films",
        type=Path,
        metavar="FOLDER",
        help="measure Hands-free instead, on the films there (see `python -m training.films`)",
    )
    parser.add_argument("--site", action="store_true", help="measure a static site instead")
    return parser.parse_args()


def measure_names(text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in MEASURES:
            raise argparse.ArgumentTypeError(f"{name!r} isn't one of {', '.join(MEASURES)}")
    return names


if __name__ == "__main__":
    sys.exit(main())
