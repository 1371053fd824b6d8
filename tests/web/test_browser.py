"""The web table in a real browser."""

import re
import subprocess
import sys

import pytest

from dicekit import fair
from dicekit.play.seeds import SeededDice
from tests.web.serving import COMMAND, serving

pytestmark = pytest.mark.slow
playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect
expect.set_options(timeout=60_000)

MARKUP = "<img src=x onerror=alert(1)>"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw Error('blocked'); } })"
OTHER_COMMITMENT = "if (location.host) localStorage[`${location.pathname} commitment`] = 0"
PLAIN_HTTP = "Object.defineProperty(crypto, 'subtle', { value: undefined })"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("web") / "web.sqlite"
    with serving(COMMAND, database, "--pace=0", "--patience=1", "--max-rate=0") as running:
        yield running


@pytest.fixture
def open_page(browser, server):
    """Open a page as a new person would. No script may fail, and nothing come from elsewhere."""
    faults, contexts = [], []

    def opened(url=server.url, script="", width=390):
        size = {"width": width, "height": 720}
        contexts.append(context := browser.new_context(viewport=size, reduced_motion="reduce"))
        context.add_init_script(script or "0")
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("request", lambda r: r.url.startswith(server.url) or faults.append(r.url))
        page = context.new_page()
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name).first


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("body")).to_contain_text(f"You are {name}")
    return page


def make_table(page, game, seats=2, **options):
    button(page, f"Play {game}").click()
    page.get_by_label("Seats").select_option(str(seats))
    # Options of one's own also keep the server from solving for hints.
    page.get_by_text("Options", exact=True).click()
    for name, value in (options or {"extra_bonus": 50}).items():
        page.locator(f"[name={name}]").fill(str(value))
    button(page, "Make the table").click()
    page.wait_for_url("**/t/*")
    return page


def link(page):
    return page.url.partition("#")[0]


def move(page, locator, *others):
    """Click, and wait until everyone has been told."""
    told = page.locator("#log p").count()
    for _ in range(1 + (locator.get_attribute("data-confirm") is not None)):
        locator.click()
    for each in page, *others:
        expect(each.locator("#log p").nth(told)).to_be_attached()


def status_is(page, text):
    expect(page.locator(".dk-status")).to_contain_text(text)


def leave(page):
    button(page, "Leave").click()
    button(page, "Leave for good").click()


def test_an_example_is_played_to_its_end_checked_and_played_again(open_page, tmp_path):
    ann = sit(make_table(open_page(), "Liar's Dice", dice_each=2), "Ann")
    bob = sit(open_page(link(ann), width=1000), MARKUP)
    status_is(ann, "Your move")
    while not ann.locator("#result").is_visible():
        page, other = (ann, bob) if ann.locator("[data-move]").count() else (bob, ann)
        liar = page.locator("[data-move=liar]")
        move(page, liar if liar.count() else page.locator("[data-move]").first, other)
        assert ann.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(bob.locator("#checks li")).to_contain_text(["Passed", "Passed", "The host says"])
    assert (
        ann.locator("#scores li").first.text_content()[:2] == "1."
        and not ann.locator("img").count()
    )

    ann.get_by_text("Were the dice fair?").click()
    with ann.expect_download() as download:
        ann.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    recipe = ann.locator("#recipe").text_content()
    subprocess.run([sys.executable, "-c", recipe], cwd=tmp_path, check=True)

    first = link(ann)
    for page in bob, ann:
        button(page, "Play again").click()
        page.wait_for_url(lambda url: not url.startswith(first))
    expect(bob.locator("#playing")).to_be_visible()
    assert link(ann) == link(bob)


def test_the_others_go_on_without_a_player_who_is_told_so_on_return(open_page, server):
    ann = sit(make_table(open_page(), "Five Dice", 4), "Ann")
    bob, cy, di = (sit(open_page(link(ann)), name) for name in ("Bob", "Cy", "Di"))
    expect(ann.get_by_text("Move now, or they may remove you")).to_be_visible()
    ann.goto("about:blank"), bob.goto("about:blank")
    button(cy, "Remove them").click()
    expect(cy.get_by_text("Bob has not moved")).to_be_visible()
    button(cy, "Seat a bot").click()
    status_is(cy, "Your move")
    leave(cy)
    status_is(di, "Your move")
    expect(cy.get_by_text("You have left")).to_be_visible()
    ann.goto(server.url), bob.goto(link(cy))
    expect(ann.locator("#tables")).to_contain_text("went on without you")
    ann.locator("#tables a").click()
    expect(ann.locator("#notices")).to_contain_text("Cy removed you from the game")
    expect(bob.locator("#notices")).to_contain_text("Cy let the bot Opportunist play for you")
    expect(bob.locator("#log p")).to_contain_text(["Ann is removed by Cy", "Bob (bot) rolls"])
    leave(di)
    expect(bob.locator("#moment")).to_have_text("Bob wins!")
    expect(bob.locator("#scores li").first).to_contain_text("1. Bob (a bot played")


def test_six_windows_of_one_browser_all_play(open_page):
    first = sit(make_table(open_page(), "Five Dice", 1), "Ann")
    windows = [first]
    for _ in range(5):
        windows.append(first.context.new_page())
        windows[-1].goto(link(first))
        status_is(windows[-1], "Your move")
    move(windows[-1], button(windows[-1], "Roll"), *windows)


def test_the_daily_game_resumes_and_then_is_practice(open_page, server):
    ann = open_page()
    button(ann, "Play today's game").click()
    daily = link(sit(ann, "Ann"))
    ann.goto(server.url)
    button(ann, "Go on with today's game").click()
    leave(ann)
    expect(ann.locator("#result")).to_be_visible()
    assert link(ann) == daily
    ann.goto(server.url)
    assert daily.endswith(ann.get_by_role("link", name="Your result").get_attribute("href"))
    button(ann, "Practise").click()
    expect(ann.locator("#title")).to_have_text("Five Dice")


def test_a_preset_an_empty_option_and_a_guess_that_is_replaced(open_page):
    ann = open_page()
    button(ann, "Play Farkle").click()
    ann.get_by_label("House rules").select_option("boxed")
    expect(ann.locator("[name=break_in]")).to_have_value("500")
    ann.locator("[name=target]").evaluate("input => input.value = ''")
    button(ann, "Make the table").click()
    ann.locator("[name=target]").fill("900")  # which has been unfolded
    ann.get_by_label("Seats").select_option("1")
    button(ann, "Make the table").click()
    sit(ann, "Ann")
    hints = [{"text": "Guess", "is_guess": True}, {"text": "Best", "is_guess": False}]
    ann.route("**/hint*", lambda route: route.fulfill(json={"move": "roll", **hints.pop(0)}))
    button(ann, "Hint").click()
    expect(ann.locator("#hint")).to_have_text("Best")


def test_the_browser_deals_the_cards_that_python_does(open_page):
    words = "swordfish", ["Ann", "Zoë"]
    source = SeededDice(fair.seed(*words))
    piles = list(enumerate([1, 2, 52, 1000, 40_000] * 8))  # the last rejects many words
    script = """async ([words, piles]) => {
        const { cardPlace, fairSeed } = await import("/page/seeded.js");
        const seed = await fairSeed(...words);
        return piles.map((pile) => cardPlace(seed, ...pile));
    }"""
    assert open_page().evaluate(script, [words, piles]) == [source.card(*pile) for pile in piles]


def test_the_page_catches_up_after_a_bad_gateway_and_with_a_silent_stream(open_page):
    ann = sit(make_table(open_page(), "Five Dice"), "Ann")
    bob = sit(open_page(link(ann)), "Bob")
    bob.route("**/api/**", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    bob.evaluate("dispatchEvent(new Event('online'))")  # which opens its stream anew
    expect(bob.get_by_role("alert")).to_contain_text("cannot be reached")
    move(ann, button(ann, "Roll"))
    unanswered = []
    bob.route("**/events*", lambda route: unanswered.append(route))
    bob.unroute("**/api/**")
    expect(bob.locator("#log p")).to_have_count(1)
    expect(bob.locator("#error")).to_be_hidden()
    move(ann, ann.locator("[data-move='score chance']"))
    status_is(bob, "Your move")
    move(bob, button(bob, "Roll"), ann)
    assert unanswered
    assert bob.locator("#log p").all_text_contents() == ann.locator("#log p").all_text_contents()
    for route in unanswered:
        route.abort()


def test_a_lost_answer_loses_no_seat_even_without_storage(open_page):
    ann = make_table(open_page(script=NO_STORAGE), "Five Dice", 1)
    elsewhere = open_page().request

    def lose(route):
        assert elsewhere.post(route.request.url, data=route.request.post_data_json).status == 204
        route.abort()

    ann.route("**/seats", lose, times=1)
    move(sit(ann, "Ann"), button(ann, "Roll"))


def test_a_new_board_can_be_played_while_the_answer_is_still_on_its_way(open_page):
    ann = sit(make_table(open_page(), "Five Dice", 1), "Ann")
    held = []
    ann.route("**/moves*", lambda route: held.append((route, route.fetch())), times=1)
    for _ in range(2):
        move(ann, button(ann, "Roll"))
    route, answer = held[0]
    route.fulfill(response=answer)
    move(ann, button(ann, "Roll"))
    expect(ann.locator("#log p")).to_have_count(3)


def test_a_phone_reaches_every_box_and_enter_selects_before_it_scores(open_page):
    ann = sit(make_table(open_page(), "Five Dice"), "Ann")
    button(ann, "Add the bot").click()
    expect(button(ann, "Roll")).to_be_focused()
    for rolls in 1, 2, 3:
        ann.keyboard.press("Enter")
        expect(ann.locator("#log p")).to_have_count(rolls)
        expect(ann.locator("#board")).not_to_have_attribute("aria-busy", "true")
    top, bottom = (ann.locator(each).bounding_box()["y"] for each in (".dk-sheet", ".bar"))
    for box in ann.locator(".dk-grid button").all():
        size = box.bounding_box()
        assert min(size["width"], size["height"]) >= 44 and top <= size["y"] <= bottom - 44
    ann.keyboard.press("Enter")
    ones = ann.locator("[data-move='score ones']")
    asked = ones.evaluate("box => getComputedStyle(box, '::after').content")
    assert re.fullmatch(r'"Score \d\?"', asked) and ann.locator("#log p").count() == 3
    ann.keyboard.press("Enter")
    expect(ann.locator("#log")).to_contain_text("Opportunist rolls")


def test_a_second_press_of_roll_does_nothing_even_on_the_new_board(open_page):
    ann = sit(make_table(open_page(), "Five Dice", 1), "Ann")
    ann.evaluate("""() => new MutationObserver((_, watcher) => {
        watcher.disconnect();
        for (const each of document.querySelectorAll("[data-place], [data-holds]")) each.click();
    }).observe(board, { childList: true })""")
    ann.clock.install(), ann.clock.pause_at("2100-01-01")
    move(ann, button(ann, "Roll"))
    assert not ann.locator("[aria-pressed=true]").count()
    assert ann.request.get(link(ann).replace("/t/", "/api/tables/")).json()["screen"]["steps"] == 1


def test_the_fifth_player_has_their_boxes_beside_the_labels(open_page):
    ann = sit(make_table(open_page(), "Five Dice", 5), "Ann")
    for name in "Bob", "Cy", "Di":
        seat = {"name": name, "contribution": "", "another": True}
        ann.request.post(link(ann).replace("/t/", "/api/tables/") + "/seats", data=seat)
    eve = sit(open_page(link(ann)), "Eve")
    expect(eve.locator(".dk-grid th").nth(1)).to_contain_text("Eve")
    eve.locator(".dk-grid").evaluate("grid => grid.scrollLeft = 1000")
    assert eve.get_by_role("cell", name="ones").bounding_box()["x"] >= 0


def test_a_second_window_seats_a_second_person_and_the_lobby_lists_the_table(open_page, server):
    ann = sit(make_table(open_page(), "Five Dice"), "Ann")
    bob = ann.context.new_page()
    bob.goto(link(ann))
    expect(bob.get_by_text("You are Ann in this browser")).to_be_visible()
    button(bob, "Seat another person").click()
    sit(bob, "Bob").reload()
    status_is(bob, "Ann is to move")
    move(ann, button(ann, "Roll"), bob)
    bob.get_by_role("link", name="Play as Ann").click()
    status_is(bob, "Your move, Ann")
    bob.goto(server.url)
    expect(bob.locator("#tables li")).to_have_text([re.compile("Five Dice: Ann, Bob.*your move")])


def test_a_window_that_is_behind_is_told_so_in_words_that_clear(open_page):
    ann = sit(make_table(open_page(), "Five Dice", 1), "Ann")
    move(ann, button(ann, "Roll"))
    ann.route(
        "**/moves*", lambda r: r.continue_(post_data={"move": "roll", "revision": 0}), times=1
    )
    button(ann, "Roll").click()
    expect(ann.get_by_role("alert")).to_have_text("The game had moved on, so that was not played.")
    move(ann, button(ann, "Roll"))
    expect(ann.locator("#error")).to_be_hidden()


@pytest.mark.parametrize(
    ("script", "word"),
    [
        (PLAIN_HTTP, "Not checked"),
        (OTHER_COMMITMENT, "FAILED"),
    ],
)
def test_no_proof_is_claimed_for_a_check_that_did_not_pass(open_page, script, word):
    ann = sit(make_table(open_page(script=script), "Five Dice", 1), "Ann")
    leave(ann)
    expect(ann.locator("#checks li").first).to_contain_text(word)
    assert "proves" not in ann.locator("#result").text_content()


def test_a_wrong_link_says_so(open_page, server):
    expect(open_page(f"{server.url}/t/nowhere").get_by_role("alert")).to_contain_text("no such")


def test_a_result_is_told_once_and_a_full_next_table_says_so(open_page):
    ann = sit(make_table(open_page(), "Five Dice"), "Ann")
    bob = sit(open_page(link(ann)), "Bob")
    leave(bob)
    expect(ann.locator("#result")).to_be_visible()
    assert "Result" not in ann.inner_text("main") and not ann.locator(".dk-felt").is_visible()
    button(bob, "Play again").click()
    button(bob, "Add the bot").click()
    expect(bob.locator("#playing")).to_be_visible()
    button(ann, "Play again").click()
    expect(ann.locator("#invited")).to_contain_text("started without you: Bob, Opportunist")


def test_a_tall_dice_area_has_no_scroller_and_leaves_room_for_the_card(open_page):
    ann = sit(make_table(open_page(), "Five Dice", seats=1), "Ann")
    ann.set_viewport_size({"width": 390, "height": 400})
    move(ann, button(ann, "Roll"))
    ann.locator(".dk-felt summary").click()
    felt = ann.locator(".dk-felt")
    assert felt.evaluate(
        "felt => felt.offsetHeight > 220 && felt.scrollHeight == felt.offsetHeight"
    )
    ann.evaluate("scrollTo(0, 10000)")
    expect(felt).not_to_have_css("top", "0px")
    assert felt.evaluate("felt => felt.getBoundingClientRect().bottom") <= 221
