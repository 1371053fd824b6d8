"""Sitting down at the table, with Textual's pilot on a screen of 80 by 24."""

import asyncio
import contextlib
import functools
import inspect

from textual.errors import NoWidget
from textual.strip import Strip

from dicekit import Game
from dicekit.table import load_game
from table.app import TableApp
from tests.helpers import ROOT


class CountingLoop(asyncio.SelectorEventLoop):
    """An event loop that counts the callbacks that it is given, and knows the app that it runs."""

    scheduled, app = 0, None

    def call_soon(self, *arguments, **keywords):
        self.scheduled += 1
        return super().call_soon(*arguments, **keywords)

    async def drain(self):
        """Run tasks until a pass of the loop schedules none but this one."""
        before = None
        while before != self.scheduled - 1:
            before = self.scheduled
            await asyncio.sleep(0)


async def until_idle(*_):
    """Run tasks until none is ready to run, and the screen has drawn what they changed."""
    loop = asyncio.get_running_loop()
    await loop.drain()
    for screen in loop.app.screen_stack[-1:]:
        drawn = asyncio.Event()
        if screen.call_after_refresh(drawn.set):
            await loop.drain()
            while not drawn.is_set() and screen.is_running and screen.is_active:
                await asyncio.sleep(0.002)
    await loop.drain()


class Sitting:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def game(self):
        return self.app.screen.game

    def strips(self):
        """Return the rows of the screen, with its widgets painted from back to front."""
        screen, places = self.app.screen, {}
        for widget in screen.walk_children(with_self=True):
            with contextlib.suppress(NoWidget):  # it is not displayed
                places[widget] = screen.find_widget(widget)
        rows = [Strip.blank(self.app.size.width)] * self.app.size.height
        for widget, place in sorted(places.items(), key=lambda item: item[1].order):
            if widget.visible and (area := place.visible_region):
                lines = widget.render_lines(area.translate(-place.region.offset))
                for y, line in enumerate(lines, area.y):
                    rows[y] = Strip.join([rows[y].crop(0, area.x), line, rows[y].crop(area.right)])
        return rows

    def text(self, selector=None):
        """Return what is on the screen, or in one part of it as one line."""
        if selector is None:
            return "\n".join(strip.text for strip in self.strips())
        x, y, width, height = self.app.screen.query_one(selector).region
        rows = (strip.crop(x, x + width).text for strip in self.strips()[y : y + height])
        return " ".join(" ".join(rows).split())

    def find(self, words):
        """Return the column and the row at which these words first stand."""
        rows = self.text().splitlines()
        return next((row.index(words), y) for y, row in enumerate(rows) if words in row)

    def row(self, words):
        return self.text().splitlines()[self.find(words)[1]]

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    def spot(self, action):
        """Return where the first part that has this action is."""
        for y, strip in enumerate(self.strips()):
            x = 0
            for segment in strip:
                if segment.style and segment.style.meta.get("action") == action:
                    return x, y
                x += segment.cell_length
        raise AssertionError(f"no {action} at:\n{self.text()}")

    async def click(self, target):
        """Click a widget by its `#id`, a part by its `@action`, or wherever some words stand."""
        if target.startswith("@"):
            await self.pilot.click(offset=self.spot(target[1:]))
        elif target.startswith("#"):
            await self.pilot.click(target, offset=(1, 0))
        else:
            await self.pilot.click(offset=self.find(target))

    async def enter(self, text):
        """Put a text in the field that has the focus, and press Enter."""
        self.app.focused.value = text
        await self.press("enter")

    async def pick(self, selector, words):
        await self.click(selector)
        await self.click(words)

    async def until(self, condition):
        for _ in range(3000):
            if condition():
                return await self.pilot.pause()
            await asyncio.sleep(0.02)
        raise AssertionError(f"waited in vain, at:\n{self.text()}")

    async def resume(self, game):
        game.save(self.app.game_path)
        self.app.start.on_screen_resume()
        await self.click("#resume")

    def saved(self):
        return Game.load(self.app.game_path)


def at_the_table(test):
    """Run an async test, whose first argument is the sitting. An `example` names its game."""

    @functools.wraps(test)
    def run(tmp_path, **others):
        async def sit():
            file = others.get("example")
            game = file and load_game(str(ROOT / "examples" / file))
            app = TableApp(tmp_path, pace=0, seed="table", game=game)
            asyncio.get_running_loop().app = app
            async with app.run_test(size=(80, 24)) as pilot:
                await pilot.pause()
                await test(Sitting(app, pilot), **others)

        with asyncio.Runner(loop_factory=CountingLoop) as runner:
            runner.run(sit())

    first, *others = inspect.signature(test).parameters.values()
    run.__signature__ = inspect.Signature([first.replace(name="tmp_path"), *others])
    return run
