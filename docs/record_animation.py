"""Film the README's animation in a real JupyterLab: `python -m docs.record_animation`.

It is shot frame by frame, so it is as smooth on a slow machine.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tests.browser.lab import Notebook, chromium, jupyter_lab
from tests.browser.player import Player

FILM = Path(__file__).parent / "images" / "play.gif"
VIEWPORT = {"width": 1080, "height": 1000}
CURSOR = (0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)
GLIDE_FRAMES, FRAME_MS = 7, 45
ROOM_BELOW = 96  # pixels, for a cell and its output

WARM_UP = "import courtyard_widget as cw; cw.bots.warm_up(); cw.solve(cw.Game(), nodes=1)"
OPENING = 'game = cw.Game("courtyard", deal=10)\ngame'
SCRIPTED = "game.play(*cw.solve(game).moves)\ngame.status"


class Camera:
    """Moves the real mouse, and draws a cursor where it is: screenshots have none."""

    def __init__(self, player: Player) -> None:
        self.player = player
        cell = player.page.locator(".jp-CodeCell:has(.cw-table)").bounding_box()
        self.clip = cell | {"height": cell["height"] + ROOM_BELOW}
        self.at = player.spot("t6")
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, milliseconds: int) -> None:
        picture = Image.open(io.BytesIO(self.player.page.screenshot(clip=self.clip))).convert("RGB")
        x, y = self.at[0] - self.clip["x"], self.at[1] - self.clip["y"]
        ImageDraw.Draw(picture).polygon([(x + i, y + j) for i, j in CURSOR], "black", "white")
        self.frames.append(picture)
        self.durations.append(milliseconds)

    def glide(self, x: float, y: float) -> None:
        from_x, from_y = self.at
        for frame in range(1, GLIDE_FRAMES + 1):
            part = 1 - (1 - frame / GLIDE_FRAMES) ** 2
            self.at = from_x + (x - from_x) * part, from_y + (y - from_y) * part
            self.player.page.mouse.move(*self.at)
            self.shoot(FRAME_MS)

    def let_go(self, milliseconds: int) -> None:
        self.player.page.mouse.up()
        self.player.settle()
        self.shoot(milliseconds)

    def tap(self, x: float, y: float, milliseconds: int = 500) -> None:
        self.glide(x, y)
        self.player.page.mouse.down()
        self.let_go(milliseconds)

    def drag(self, source: str, target: str) -> None:
        self.glide(*self.player.spot(source))
        self.player.page.mouse.down()
        x, y = self.player.spot(target)
        self.glide(x, y + 25)
        self.durations[-1] = 250
        self.let_go(500)

    def rewind(self, steps: int) -> None:
        """Drag the slider from its end to a third of the way along."""
        box = self.player.table.get_by_role("slider").bounding_box()
        end, y = box["x"] + box["width"] - 6, box["y"] + box["height"] / 2
        self.glide(end, y)
        self.player.page.mouse.down()
        for step in range(1, steps + 1):
            self.at = end - box["width"] * 2 / 3 * step / steps, y
            self.player.page.mouse.move(*self.at)
            self.player.settle()
            self.shoot(220)
        self.let_go(2000)

    def save(self, path: Path) -> None:
        """With one palette and no dithering, a frame need hold only what has changed."""
        samples = self.frames[:: len(self.frames) // 8]
        width, height = samples[0].size
        sheet = Image.new("RGB", (width, height * len(samples)))
        for index, frame in enumerate(samples):
            sheet.paste(frame, (0, index * height))
        palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def film(notebook: Notebook) -> Camera:
    notebook.execute(WARM_UP)
    notebook.run(OPENING)
    player = Player(notebook)
    camera = Camera(player)
    camera.shoot(1200)
    camera.drag("t2", "t3")
    camera.drag("t7", "t3")
    camera.tap(*player.spot("t8"))
    camera.tap(*player.spot("s"))
    hint = player.button("Hint").bounding_box()
    camera.tap(hint["x"] + hint["width"] / 2, hint["y"] + hint["height"] / 2, 2200)
    notebook.run(SCRIPTED)
    notebook.page.wait_for_timeout(1000)
    player.settle()
    camera.shoot(2200)
    camera.rewind(10)
    return camera


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter_lab(Path(home)) as server,
        chromium() as browser,
    ):
        camera = film(Notebook(server, browser, viewport=VIEWPORT, reduced_motion="reduce"))
    camera.save(FILM)
    print(f"{FILM.name}: {len(camera.frames)} frames, {FILM.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
