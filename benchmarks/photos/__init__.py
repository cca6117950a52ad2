"""How well the card reader reads real photos through /camera, and what that costs a phone."""

from pathlib import Path

from benchmarks import machine
from benchmarks.photos import accuracy, costs, sweeps
from benchmarks.photos.camera import open_camera
from benchmarks.report import markdown_table
from benchmarks.subjects import referee


async def report(folder: Path) -> str:
    photos = accuracy.labelled_photos(folder)
    setting = machine.describe(None)[:2]
    async with referee.serve() as server:
        cost_rows = await costs.measure(server.port, max(photos, key=lambda p: len(p.cards)))
        async with open_camera(server.port) as camera:
            results = [accuracy.judge(photo, await camera.read(photo.file)) for photo in photos]
            swept = await sweeps.measure(camera, photos)
    summary = [("by rank and colour", "figure"), *accuracy.summary(results), *cost_rows]
    return "\n\n".join(
        [
            markdown_table(summary),
            markdown_table(accuracy.by_folder(results)),
            markdown_table(swept),
            "\n".join(f"- {line}" for line in [*setting, *accuracy.mistakes(results)]),
        ]
    )
