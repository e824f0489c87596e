"""Film the README's animation in a real JupyterLab, and take the manual's screenshots.

Run `python -m docs.record_animation`. It is shot frame by frame, so it is as smooth on a slow
machine.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Locator

import courtyard_widget as cw
from tests.browser.lab import Notebook, chromium, jupyter_lab
from tests.browser.player import Player

IMAGES = Path(__file__).parent / "images"
VIEWPORT = {"width": 1340, "height": 900}
TABLE_HEIGHT = 520  # pixels, as on a laptop
CURSOR = (0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)
GLIDE_FRAMES, FRAME_MS = 7, 45
ROOM_BELOW = 56  # pixels, for a cell and its output

WARM_UP = "import courtyard_widget as cw; cw.bots.warm_up(); cw.solve(cw.Game(), nodes=1)"
DEAL, BY_HAND = 110, 4
OPENING = f'game = cw.Game("courtyard", deal={DEAL})\ngame'
LOSING = "game.play(*cw.bots.play_out(cw.bots.greedy, game.position).moves)  # play on carelessly"
WINNING = "game.play(*cw.solve(game).moves)  # now win it"
HALF_PLAYED = """game = cw.Game("courtyard", deal=10, journal="my-games.txt")
game.play(*cw.bots.play_out(cw.bots.greedy, game.position).moves[:108])
game"""


class Camera:
    """Moves the real mouse, and draws a cursor where it is: screenshots have none."""

    def __init__(self, player: Player) -> None:
        self.player = player
        cell = player.page.locator(".jp-CodeCell:has(.cw-table)").bounding_box()
        self.clip = cell | {"height": cell["height"] + ROOM_BELOW}
        self.cells = len(player.notebook.sources())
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

    def click(self, control: Locator, milliseconds: int) -> None:
        box = control.bounding_box()
        self.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, milliseconds)

    def run_cell(self, source: str, milliseconds: int) -> None:
        """Run a cell under the table, in place of the last one."""
        notebook = self.player.notebook
        notebook.js("panel.model.sharedModel.deleteCellRange(argument, cells.length)", self.cells)
        notebook.run(source)
        notebook.page.wait_for_timeout(1000)
        self.player.settle()
        self.shoot(milliseconds)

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
    """A few moves by hand, a loss, the review's worst mistake, and a win from there."""
    notebook.run(OPENING)
    player = Player(notebook)
    camera = Camera(player)
    camera.shoot(1000)
    position = cw.Position.deal("courtyard", DEAL)
    for move in cw.bots.play_out(cw.bots.greedy, position).moves[:BY_HAND]:
        if move.target.startswith("t"):
            camera.drag(move.source, move.target)
        else:
            camera.tap(*player.spot(move.source))
        position = position.after(move)
    player.expect_to_show(position)
    camera.run_cell(LOSING, 1800)
    camera.click(player.button("Review"), 400)
    worst = player.table.get_by_role("row").first
    worst.wait_for()
    player.settle()
    camera.shoot(2600)
    camera.click(worst, 3600)
    player.table.screenshot(path=IMAGES / "review.png")
    camera.run_cell(WINNING, 2400)
    return camera


def photograph(notebook: Notebook) -> None:
    notebook.js("panel.model.sharedModel.deleteCellRange(0, cells.length)")
    notebook.run(HALF_PLAYED)
    player = Player(notebook)
    player.press("Move list")
    player.press("Hint")
    player.page.mouse.move(0, 0)
    player.table.screenshot(path=IMAGES / "table.png")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter_lab(Path(home)) as server,
        chromium() as browser,
    ):
        notebook = Notebook(server, browser, viewport=VIEWPORT, reduced_motion="reduce")
        notebook.page.add_style_tag(content=f"div.cw-table {{--room: {TABLE_HEIGHT}px}}")
        notebook.execute(WARM_UP)
        camera = film(notebook)
        photograph(notebook)
    camera.save(path := IMAGES / "play.gif")
    print(f"{path.name}: {len(camera.frames)} frames, {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
