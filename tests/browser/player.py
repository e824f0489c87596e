"""Plays on a table in the page, as a person would."""

import time

from playwright.sync_api import expect

from .lab import PATIENCE

expect.set_options(timeout=PATIENCE * 1000 / 3)

LAPTOP = {"width": 1366, "height": 650}
PHONE, PHONE_ON_ITS_SIDE = {"width": 390, "height": 780}, {"width": 844, "height": 390}
NOTEBOOK_KEYS = [*"ddxabmzyrcvs", "Shift+M", *"00", *"ii", " ", "ArrowUp", "ArrowDown", "Enter"]

# Playwright cannot slide a finger in Firefox, so there the page makes the events itself.
IMITATE_A_FINGER = """path => {
    const target = document.elementFromPoint(...path[0]);
    const send = (type, [clientX, clientY]) => target.dispatchEvent(new PointerEvent(type, {
        clientX, clientY, pointerType: "touch", isPrimary: true, bubbles: true, composed: true,
    }));
    send("pointerdown", path[0]);
    for (const point of path.slice(1)) send("pointermove", point);
    send("pointerup", path.at(-1));
}"""


class Player:
    def __init__(self, notebook, index=0, scrolls=True):
        self.notebook = notebook
        self.page = notebook.page
        self.table = self.page.locator(".cw-table").nth(index)
        self.board = self.table.locator(".cw-board")
        self.message = self.table.get_by_role("status")
        self.table.wait_for(state="attached")
        if scrolls:
            self.look()

    def ask(self, script, argument=None):
        """As `table.evaluate`, but in one exchange with the browser, where that takes several."""
        answers = self.table.evaluate_all(
            f"(tables, argument) => Promise.all(tables.map(table => ({script})(table, argument)))",
            argument,
        )
        return answers[0] if answers else self.table.evaluate(script, argument)

    def look(self):
        """Scroll to the table, and let it come to rest."""
        self.ask("table => table.scrollIntoView({block: 'center'})")
        self.settle()

    def settle(self):
        """Wait until the kernel has answered, and nothing moves, not even the notebook."""
        self.ask(
            """async (table) => {
                const place = () => JSON.stringify(table.getBoundingClientRect());
                const busy = () => table.dataset.waiting === "true"
                    || table.querySelector(".cw-flying");
                const deadline = performance.now() + 30000;
                for (let last = ""; busy() || last !== place(); ) {
                    if (performance.now() > deadline) throw new Error("The table never settled.");
                    last = place();
                    await new Promise(requestAnimationFrame);
                }
            }"""
        )

    def pile(self, name):
        return self.table.locator(f'[data-pile="{name}"]')

    def button(self, name):
        return self.table.get_by_role("button", name=name, exact=True)

    def control(self, name):
        return self.button(name).or_(self.table.get_by_role("switch", name=name, exact=True))

    def press(self, name):
        """Use a button or a switch, opening a menu if it is there. The menu is left closed."""
        control = self.control(name)
        for menu in ("More", "Coach"):
            if not control.is_visible():
                self.button(menu).click()
        control.click()
        self.settle()
        if self.table.locator(".cw-menu:visible").count():
            self.keys("Escape")

    def choose_game(self, name):
        games = self.table.get_by_label("Game", exact=True)
        games.focus()
        games.select_option(name)
        self.settle()

    def expect_all_in_view(self):
        """The toolbar, every card, the answer and any panel can be seen without scrolling."""
        expect(self.table).to_be_in_viewport(ratio=0.999)
        cut_off = self.ask(
            """table => [...table.querySelectorAll(".cw-pile, .cw-strip, .cw-toolbar > button")]
                .filter(part => !part.hidden)
                .filter(part => {
                    const within = part.closest(".cw-cloth, .cw-tray") ?? table;
                    const [a, b] = [part, within].map(each => each.getBoundingClientRect());
                    return a.left < b.left - 1 || a.right > b.right + 1 || a.bottom > b.bottom + 1;
                }).map(part => part.outerHTML.slice(0, 80))"""
        )
        assert not cut_off

    def piles(self):
        """Each pile's cards as the page has them, with None for a back."""
        return self.ask(
            """table => Object.fromEntries([...table.querySelectorAll("[data-pile]")].map(pile => [
                pile.dataset.pile,
                [...pile.querySelectorAll(".cw-card")].map(card => card.dataset.card ?? null),
            ]))"""
        )

    def fact(self, name):
        return self.table.locator(f'.cw-facts dt:text-is("{name}") + dd')

    def spot(self, pile, count=1):
        """A point on the index of the lowest of a pile's top `count` cards, or on its slot."""
        return self.ask(
            """(table, [pile, count]) => {
                const parts = table.querySelectorAll(`[data-pile=${pile}] :is(.cw-slot, .cw-card)`);
                const {left, top, width, height} = [...parts].at(-count).getBoundingClientRect();
                return [left + width / 2, top + height / 7];
            }""",
            [pile, count],
        )

    def tap(self, pile, count=1, wobble=0, button="left"):
        x, y = self.spot(pile, count)
        self.page.mouse.move(x, y)
        self.page.mouse.down(button=button)
        if wobble:
            self.page.mouse.move(x + wobble, y + wobble)
        self.page.mouse.up(button=button)
        self.settle()

    def carry(self, source, target, count=1):
        """Drag cards over a pile, without letting go."""
        self.page.mouse.move(*self.spot(source, count))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(target))

    def drag(self, source, target, count=1):
        self.carry(source, target, count)
        self.page.mouse.up()
        self.settle()

    def touch(self, pile, count=1):
        spot = self.spot(pile, count)
        self.swipe(spot, spot, steps=0)

    def swipe(self, start, end, steps=5):
        """Put a finger down, slide it and lift it."""
        path = [start]
        for step in range(1, steps + 1):
            path.append([a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])
        if self.page.context.browser.browser_type.name == "chromium":
            devtools = self.page.context.new_cdp_session(self.page)
            for step, (x, y) in enumerate(path):
                touch = {"type": "touchMove" if step else "touchStart"}
                devtools.send(
                    "Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": x, "y": y}]}
                )
            devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            devtools.detach()
        else:
            self.page.evaluate(IMITATE_A_FINGER, path)
        self.settle()

    def card_width(self):
        return self.pile("t1").locator(".cw-slot").bounding_box()["width"]

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def expect_to_show(self, position):
        """Wait until the page shows the piles of a position, which is made in the test."""
        view = position.view()
        expected = {"s": [None] * len(view.stock), "w": list(view.waste)}
        if not (view.rules.stock_size or view.stock or view.waste):
            expected = {}
        expected |= {f"c{n}": [card] if card else [] for n, card in enumerate(view.cells, 1)}
        expected |= {f"t{n}": list(cards) for n, cards in enumerate(view.tableau, 1)}
        expected |= {f"f{n}": list(cards) for n, cards in enumerate(view.foundations, 1)}
        if view.rules.open_reserve:
            expected["r"] = list(view.reserve)
        elif view.rules.reserve:
            expected["r"] = [None] * (len(view.reserve) - 1) + list(view.reserve[-1:])
        deadline = time.monotonic() + PATIENCE / 2
        while (shown := self.piles()) != expected:
            assert time.monotonic() < deadline, f"The page shows {shown}, not {expected}."
            self.page.wait_for_timeout(50)
