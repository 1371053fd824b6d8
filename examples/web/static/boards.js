// Each game's board and scores, drawn from its view.
import { button, die, hintButton, holdableDice, idleDice, moveButton, scoreTable, smallDice, withHold } from "./dice.js";
import { element } from "./page.js";

const row = (...children) => element("div", { class: "row" }, children);
const line = (...children) => element("p", {}, children);
const primary = { class: "primary" };

function scorecard(game, ui) {
  const { labels, bonuses } = game.cards[game.players[0]];
  const box = (name) => (player) => {
    if (player !== game.player || !Object.hasOwn(game.preview, name)) return game.cards[player].boxes[name];
    const strikes = ui.striking || !game.moves.includes(`score ${name}`);
    const points = strikes ? 0 : game.preview[name];
    const label = strikes ? `Strike out ${labels[name]}` : `Score ${points} in ${labels[name]}`;
    const attributes = { class: points ? "preview" : "preview zero", "aria-label": label };
    return moveButton(ui, `box-${name}`, `${points}`, `${strikes ? "strike" : "score"} ${name}`, attributes);
  };
  const bonus = (index) => (player) => {
    const { earned, forfeited, points, has, needs } = game.cards[player].bonuses[index];
    return earned ? points : forfeited ? 0 : element("small", {}, `${has} of ${needs}`);
  };
  const board = [
    game.dice ? holdableDice(ui, game.dice) : idleDice(ui.lastThrow ?? [0, 0, 0, 0, 0]),
    !game.over && line(`Rolls left: ${game.rolls_left}. Hold dice by a click, or the keys 1 to 5.`),
    !game.over && row(
      moveButton(ui, "roll", "Roll", withHold("roll", ui), primary),
      hintButton(ui),
      button("strike", "Strike out…", ui.myTurn && !!game.dice, ui.toggleStriking, { "aria-pressed": ui.striking }),
    ),
  ];
  const scores = scoreTable(game, "Box", [
    ...Object.keys(labels).map((name) => [labels[name], box(name)]),
    ...bonuses.map(({ name }, index) => [`${name} bonus`, bonus(index)]),
    ["total", (player) => game.totals[player]],
  ]);
  return { board, scores };
}

function farkle(game, ui) {
  const worth = game.worth?.[ui.held.join(" ")];
  const selection = !game.dice ? "" : !ui.held.length ? "Select dice under a pointer, by a click or the keys 1 to 6."
    : worth ? `Selected: ${worth}, making ${game.turn_points + worth}.` : "These dice do not score together.";
  const farkled = game.last_events.some((event) => event.type === "farkled");
  const board = [
    element("div", { class: "kept", role: "group", "aria-label": "Dice set aside" }, game.kept.map(smallDice)),
    game.dice ? holdableDice(ui, game.dice, game.pointers) : idleDice(ui.lastThrow ?? [0, 0, 0, 0, 0, 0]),
    line(farkled ? element("strong", {}, "Farkle!") : `This turn: ${game.turn_points}.`, " ", ui.myTurn && selection),
    game.final_seat !== null && !game.over && line("Final round!"),
    !game.over && row(
      moveButton(ui, "roll", "Roll", withHold("roll", ui), primary),
      moveButton(ui, "bank", "Score it", withHold("bank", ui), primary),
      hintButton(ui),
    ),
  ];
  const { target } = game.rules.options;
  const scores = scoreTable(game, "Player", [
    [`way to ${target}`, (name) => element("progress", { max: target, value: game.totals[name], "aria-label": name })],
    ["farkles in a row", (_, seat) => game.farkles[seat]],
    ["total", (name) => game.totals[name]],
  ]);
  return { board, scores };
}

function liarsDice(game, ui) {
  // Between rounds the cups of the last challenge lie open.
  const shaken = game.cups.some((cup) => cup.length);
  const challenge = ui.events.findLast((event) => event.type === "challenged");
  const open = challenge && (!shaken || game.moves.includes("roll"));
  const cups = game.players.map((name, seat) => {
    const faces = open ? challenge.cups[seat] : game.cups[seat];
    return element("div", { class: "cup" }, element("bdi", {}, name),
      smallDice(faces.length ? faces : Array(game.totals[name]).fill(0)));
  });
  const bids = game.moves.filter((move) => move.startsWith("bid")).map((move) => move.split(" ").map(Number));
  const [, lastCount, lastFace] = game.bid?.split(" ") ?? [];
  const counts = bids.map(([, count]) => count);
  const count = counts.includes(ui.count) ? ui.count : counts[0];
  const choose = (step, text, label) =>
    button(label, text, counts.includes(count + step), () => ui.setCount(count + step), { class: "stepper", "aria-label": `${label} dice` });
  const board = [
    ...cups,
    open ? line(challenge.text) : game.bid
      ? element("p", { class: "row bid" }, element("bdi", {}, game.bidder), `bids ${lastCount} ×`, smallDice([Number(lastFace)]))
      : line("No bid yet. Ones are wild."),
    bids.length > 0 && row(choose(-1, "−", "fewer"), element("strong", {}, `Bid ${count} ×`), choose(1, "+", "more")),
    bids.length > 0 && element("div", { class: "row small" }, [2, 3, 4, 5, 6].map((face) =>
      moveButton(ui, `bid-${face}`, die(face), `bid ${count} ${face}`, { class: "bare", "aria-label": `Bid ${count} of face ${face}` }))),
    !game.over && row(
      moveButton(ui, "roll", "Shake", "roll", primary),
      moveButton(ui, "liar", "Liar!", "liar", primary),
      hintButton(ui),
    ),
  ];
  return { board, scores: scoreTable(game, "Player", [["dice left", (name) => game.totals[name]]]) };
}

export const BOARDS = { five_dice: scorecard, gdice: scorecard, farkle, liars_dice: liarsDice };
