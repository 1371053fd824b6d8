// Brings the HTML of a board to life: selecting dice, sending a move, and tumbling. It knows no rule.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const DOUBLE_TAP_MS = 450;
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

// `play(move)` is called with a move's text. Clicks are ignored until its promise settles or a new choice is drawn.
export function mountBoard(root, play) {
  let shown, sending, settling;
  const dice = () => all(root, "[data-place]");
  const offers = () => all(root, "[data-move], [data-holds]").map(({ dataset }) => dataset.move ?? dataset.holds).join();

  // A game may list only one of several holds of the same faces.
  function entryFor(table) {
    const faces = (places) => places.map((p) => root.querySelector(`[data-place="${p}"]`).dataset.face).sort().join();
    const held = dice().filter(isPressed).map((die) => die.dataset.place);
    const twin = Object.keys(table).find((key) => faces(key ? key.split(" ") : []) === faces(held));
    return table[held.join(" ")] ?? table[twin];
  }

  function refresh() {
    for (const button of all(root, "[data-holds]")) {
      button.setAttribute("aria-disabled", !entryFor(JSON.parse(button.dataset.holds)));
      button.textContent = entryFor(JSON.parse(button.dataset.captions ?? "{}")) ?? button.dataset.title;
    }
    const held = dice().filter(isPressed).length;
    for (const output of all(root, ".dk-live output")) {
      const worth = output.dataset.worth && entryFor(JSON.parse(output.dataset.worth));
      if (!output.dataset.worth) output.textContent = held ? `Holding ${held}.` : "Tap a die to hold it.";
      else output.textContent = worth ? `Selected: ${worth}` : held ? "These do not score." : "Tap the dice to keep.";
    }
  }

  function chooseOnly(chosen) {
    for (const button of all(root, "[data-confirm]")) button.setAttribute("aria-pressed", button === chosen);
  }

  async function send(move) {
    if (!move || sending) return;
    const own = (sending = Symbol());
    // The next board can be drawn between the two taps of a double tap.
    root.ariaBusy = "true";
    clearTimeout(settling);
    settling = setTimeout(() => (root.ariaBusy = null), DOUBLE_TAP_MS);
    try { await play(move); } finally { if (sending === own) sending = null; }
  }

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (root.ariaBusy) return event.preventDefault();
    if (!button) return;
    if (button.dataset.place) {
      button.setAttribute("aria-pressed", !isPressed(button));
      chooseOnly(null);
      refresh();
    } else if ("confirm" in button.dataset) {
      if (isPressed(button)) send(button.dataset.move);
      else chooseOnly(button);
    } else {
      send(button.dataset.move ?? entryFor(JSON.parse(button.dataset.holds)));
    }
  });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.ctrlKey || event.altKey || event.metaKey || event.target.closest("input, select, textarea, dialog")) return;
    if (/^[1-9]$/.test(event.key)) root.querySelector(`[data-place="${event.key - 1}"]`)?.click();
  });

  return {
    // Draw a board. `thrown` lists the places of the dice just thrown, and is empty if none was.
    show(html, thrown = []) {
      if (html === shown && !thrown.length) return;
      const hadFocus = root.contains(document.activeElement) || document.activeElement === document.body;
      const before = all(root, ".dk-live .dk-die");
      const scrolled = all(root, ".dk-grid").map((grid) => grid.scrollLeft);
      const chosen = root.querySelector('[data-confirm][aria-pressed="true"]')?.dataset.move;
      const faces = () => all(root, ".dk-die").map((die) => die.dataset.face).join();
      const [facesBefore, offersBefore] = [faces(), offers()];
      root.innerHTML = shown = html;
      all(root, ".dk-grid").forEach((grid, index) => (grid.scrollLeft = scrolled[index] ?? 0));
      for (const head of all(root, ".dk-folds thead")) { // each half of a folded card needs its own
        head.append(Object.assign(head.rows[0].cloneNode(true), { className: "dk-again", ariaHidden: "true" }));
      }
      const isNewChoice = thrown.length > 0 || faces() !== facesBefore || offers() !== offersBefore;
      // When several are to move, another's answer must not undo what this player has selected.
      const isSameChoice = !isNewChoice && !sending;
      if (isNewChoice) sending = null; // a stream can bring the board before the move's own answer
      all(root.querySelector(".dk-dice:has(.dk-die:not(.dk-hidden))") ?? root, ".dk-die").forEach((die, place, row) => {
        // Dice that were held and still lie there stay held.
        const stays = thrown.length && thrown.length < row.length && !thrown.includes(place);
        if (thrown.length && !stays) die.classList.add("dk-tumble");
        if (stays && die.dataset.place && before[place] && isPressed(before[place])) die.setAttribute("aria-pressed", true);
      });
      if (isSameChoice) for (const die of dice()) die.setAttribute("aria-pressed", !!before[die.dataset.place] && isPressed(before[die.dataset.place]));
      chooseOnly(isSameChoice ? all(root, "[data-confirm]").find((button) => button.dataset.move === chosen) : null);
      refresh();
      if (hadFocus) root.querySelector(".dk-moves > button, .dk-grid button, details[open] button")?.focus({ preventScroll: true });
    },

    // Select a move, as for a hint, without playing it.
    suggest(move) {
      for (const button of all(root, "[data-holds]")) {
        const hold = Object.entries(JSON.parse(button.dataset.holds)).find(([, text]) => text === move);
        if (!hold) continue;
        for (const die of dice()) die.setAttribute("aria-pressed", hold[0].split(" ").includes(die.dataset.place));
        button.focus({ preventScroll: true });
      }
      const button = all(root, "[data-move]").find((each) => each.dataset.move === move);
      button?.closest("details")?.setAttribute("open", "");
      button?.focus();
      chooseOnly(button);
      refresh();
    },
  };
}
