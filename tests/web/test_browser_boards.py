"""Maps, cards and moves that are picked in parts, in a real browser."""

import functools
import shlex

import pytest

from tests.helpers import ROOT
from tests.web.serving import SERVE, serving

pytestmark = pytest.mark.slow
playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect
expect.set_options(timeout=60_000)

GAMES = shlex.join(str(ROOT / "examples" / f"{name}.py") for name in ("backgammon", "liars_dice"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("boards") / "web.sqlite"
    with serving(f"{SERVE} {GAMES}", database, "--pace=0", "--max-rate=0") as running:
        yield running


@pytest.fixture
def against_a_bot(browser, server):
    context, faults = (
        browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True),
        [],
    )
    context.on("weberror", lambda fault: faults.append(fault.error))

    def opened(game):
        tables = f"{server.url}/api/tables"
        table = context.request.post(tables, data={"game": game, "seats": 2}).json()["id"]
        context.request.post(f"{tables}/{table}/seats", data={"name": "Ann", "contribution": "x"})
        context.request.post(f"{tables}/{table}/bots", data={"bot": "Random"})
        page = context.new_page()
        page.goto(f"{server.url}/t/{table}#as=Ann")
        return page

    yield opened
    context.close()
    assert faults == []


def wait_for_turn(page):
    expect(page.locator(".dk-status")).to_contain_text("Your move")
    expect(page.locator("#board")).not_to_have_attribute("aria-busy", "true")


def told_after(page, action):
    """Do something, and return the line that it adds to the log."""
    count = page.locator("#log p").count()
    action()
    line = page.locator("#log p").nth(count).text_content()
    wait_for_turn(page)
    return line


def test_backgammon_is_played_by_taps_and_by_keys(against_a_bot):
    page, played = against_a_bot("backgammon"), set()
    wait_for_turn(page)
    size, roll = page.locator("svg").bounding_box(), page.locator("[data-move=roll]")
    stacks, targets = page.locator("[data-stack]"), page.locator(".dk-target:visible")
    while played < {"two taps", "one tap", "keys", "roll"} or not roll.count():
        if roll.count():
            told_after(page, roll.tap), played.add("roll")
            continue
        singles = page.locator(".dk-stack[data-move]")
        if singles.count() and ("two taps" in played or not stacks.count()):
            move, way, action = (
                singles.first.get_attribute("data-move"),
                "one tap",
                singles.first.tap,
            )
        elif "two taps" in played:
            stacks.first.press("Enter"), page.keyboard.press("Escape")
            assert not targets.count()
            page.keyboard.press("Space")
            move, way = page.locator(":focus").get_attribute("data-move"), "keys"
            action = functools.partial(page.keyboard.press, "Enter")
        else:
            stacks.first.tap()
            assert targets.count() == 2
            move, way, action = (
                targets.last.get_attribute("data-move"),
                "two taps",
                targets.last.tap,
            )
        _, start, end = move.split()
        assert told_after(page, action).startswith(f"Ann moves from {start} to {end}")
        played.add(way)
        now = page.locator("svg").bounding_box()
        assert (now["width"], now["height"]) == (size["width"], size["height"])
    trails = page.locator(".dk-trail").count()
    assert trails and page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.reload()
    expect(page.locator(".dk-trail")).to_have_count(trails)


def test_a_bid_is_picked_in_parts(against_a_bot):
    page = against_a_bot("liars_dice")
    told_after(page, page.locator("[data-move=roll]").tap)
    page.get_by_role("group", name="count").get_by_role("button", name="7").tap()
    page.get_by_role("group", name="face").get_by_role("button", name="4").tap()
    assert told_after(page, page.get_by_role("button", name="bid 7 × 4").tap) == "Ann bids 7 × 4."


def test_a_piece_slides_to_its_place(against_a_bot):
    page = against_a_bot("backgammon")
    wait_for_turn(page)
    while not (pieces := page.locator(".dk-stack[role=button]")).count():
        told_after(page, page.locator("[data-move]").first.tap)
    page.evaluate("() => { Element.prototype.animate = (frames) => (window.slide = frames); }")
    has_choice = pieces.first.get_attribute("data-move") is None
    pieces.first.tap()
    if has_choice:
        page.locator(".dk-target:visible").last.tap()
    start, end = page.wait_for_function("() => window.slide").json_value()["translate"]
    assert start != "0px 0px" and end == "0 0"
