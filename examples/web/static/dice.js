// Dice and buttons, for every game.
import { element } from "./page.js";

// The places of each face's pips, in a grid of three by three. Face 0 is a hidden die.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const pips = (face) =>
  Array.from({ length: 9 }, (_, place) => element("i", PIPS[face].includes(place) ? { class: "pip" } : {}));

export const die = (face) =>
  element("span", { class: face ? "die" : "die blank", role: "img", "aria-label": face || "hidden die" }, pips(face));

export const smallDice = (faces) => element("span", { class: "dice small" }, faces.map(die));

// Not `disabled`, which would drop the keyboard's focus.
export const button = (id, text, enabled, action, attributes = {}) =>
  element("button", { id, "aria-disabled": !enabled, onclick: () => enabled && action(), ...attributes }, text);

// A button for a move. The server lists the legal ones, so no rule is written here.
export const moveButton = (ui, id, text, move, attributes) =>
  button(id, text, ui.can(move), () => ui.play(move), attributes);

export const hintButton = (ui) => ui.hasHints && button("ask-hint", "Hint", ui.myTurn, ui.hint);

export const withHold = (verb, ui) => (ui.held.length ? `${verb} holding ${ui.held.join(" ")}` : verb);

export function holdableDice(ui, faces, pointers = []) {
  const dice = faces.map((face, place) => {
    const pointed = pointers.includes(place);
    return button(`die-${place + 1}`, pips(face), ui.myTurn, () => ui.toggle(place), {
      class: pointed ? "die pointed" : "die",
      "data-key": place + 1,
      "aria-keyshortcuts": place + 1,
      "aria-label": `Die ${place + 1}: ${face}${pointed ? ", can score" : ""}`,
      "aria-pressed": ui.held.includes(place),
    });
  });
  return element("div", { class: "dice", role: "group", "aria-label": "Dice to hold" }, dice);
}

export const idleDice = (faces) => element("div", { class: "dice idle" }, faces.map(die));

export function scoreTable(game, heading, rows) {
  const names = game.players.map((name) =>
    element("th", { scope: "col", "aria-current": name === game.player }, element("bdi", {}, name)),
  );
  const lines = rows.map(([label, cell]) =>
    element("tr", {}, element("th", { scope: "row" }, label),
      game.players.map((name, seat) => element("td", {}, cell(name, seat)))),
  );
  const head = element("tr", {}, element("th", { scope: "col" }, heading), names);
  return element("table", {}, element("thead", {}, head), element("tbody", {}, lines));
}
