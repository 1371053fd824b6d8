// Brings the HTML of a board to life: selecting dice and pieces, sending a move, and showing what moved. It knows no rule.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const DOUBLE_TAP_MS = 450;
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

const YOU = "you";

// What a board shows, to compare with the next: each cell's content by its place, and each piece.
function snapshotOf(root) {
  const cells = new Map(), pieces = [];
  for (const table of all(root, ".dk-grid table")) {
    const name = [table.caption, table.tHead?.rows[0]].map((part) => part?.textContent.replace(/\d+/g, "")) + table.tBodies[0].rows.length;
    for (const cell of all(table, "td")) {
      const content = cell.textContent + cell.className.replace(/ ?dk-(faded|strong)/g, "").trim();
      cells.set(`${name} ${cell.parentElement.sectionRowIndex} ${cell.cellIndex}`, { cell, content: cell.querySelector("button") ? null : content });
    }
  }
  all(root, ".dk-map svg").forEach((svg, map) => {
    for (const token of all(svg, ".dk-piece")) {
      const { dataset: { kind, at }, classList } = token.parentElement, { e: x, f: y } = token.transform.baseVal[0].matrix;
      for (let n = 0; n < token.dataset.count; n++) pieces.push({ map, kind, at, x, y, token, paint: classList[1] });
    }
  });
  return { cells, pieces };
}

// Pair each piece that has come to a space with the nearest of its kind that has left one.
function journeys(before, after) {
  const gone = [...before], isAlike = (a, b) => a.map === b.map && a.kind === b.kind;
  const come = after.filter((piece) => {
    const same = gone.findIndex((old) => isAlike(old, piece) && old.at === piece.at);
    return same < 0 || !gone.splice(same, 1);
  });
  return come.map((to) => {
    const distance = ({ x, y }) => Math.hypot(x - to.x, y - to.y);
    const [from] = gone.filter((old) => isAlike(old, to)).sort((a, b) => distance(a) - distance(b));
    if (from) gone.splice(gone.indexOf(from), 1);
    return [from ?? to, to];
  });
}

function drawTrail(root, { map, paint, from: [x1, y1], to: [x2, y2], radius }) {
  const svg = all(root, ".dk-map svg")[map], trail = document.createElementNS("http://www.w3.org/2000/svg", "g");
  const line = `<path d="M${+x1} ${+y1} ${+x2} ${+y2}"/>`;
  trail.classList.add("dk-trail", paint);
  trail.innerHTML = `${line}${line}<circle cx="${+x1}" cy="${+y1}" r="7"/><circle cx="${+x2}" cy="${+y2}" r="${+radius}"/>`;
  svg?.insertBefore(trail, svg.querySelector(".dk-stack"));
}

// Returns a function to call after each drawing. It slides the pieces, and marks what the last turns changed:
// the viewer's own turn, or else the latest turn of each of the others.
function changeMarker(root) {
  let last, marks = [], turn = 0;
  return () => {
    const now = snapshotOf(root), news = [];
    const by = root.querySelector("[data-move], [data-holds]") ? YOU : root.querySelector(".dk-status")?.textContent;
    for (const [key, each] of now.cells) {
      const old = last?.cells.get(key)?.content;
      each.content ??= old; // a button shows what a move would give, and not what is there
      if (typeof old === "string" && old !== each.content) news.push({ key });
    }
    for (const [from, to] of last ? journeys(last.pieces, now.pieces) : []) {
      news.push({ map: to.map, paint: to.paint, from: [from.x, from.y], to: [to.x, to.y], radius: to.token.querySelector("circle").r.baseVal.value + 2.5 });
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) continue;
      to.token.firstChild.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, { duration: 400, easing: "ease-in-out" });
    }
    if (news.length) {
      marks = marks.filter((mark) => mark.turn === turn || (mark.by !== last.by && ![mark.by, last.by].includes(YOU)));
      marks.push(...news.map((mark) => ({ ...mark, turn, by: last.by })));
    }
    try { // the marks outlast a reload, if the board is still the same
      const stored = JSON.parse(sessionStorage.getItem("marks")), board = location.pathname + root.textContent + now.pieces.map(({ at }) => at);
      if (!last && stored?.board === board) ({ marks, turn } = stored);
      sessionStorage.setItem("marks", JSON.stringify({ board, marks, turn: turn + 1 }));
    } catch { /* storage is blocked */ }
    if (last && by !== last.by) turn += 1;
    last = { ...now, by };
    for (const mark of marks) mark.key ? now.cells.get(mark.key)?.cell.classList.add("dk-changed") : drawTrail(root, mark);
  };
}

// A move that is picked in parts is always legal: a tap takes the nearest move that has the tapped value.
function pick(picker, isWanted) {
  const submit = picker.querySelector(":scope > button"), { content } = picker.querySelector("template");
  if (content.firstChild?.tagName !== "BUTTON") content.prepend(submit.cloneNode(true));
  const picksOf = (move) => move.dataset.picks.split(" ").map(Number), old = picksOf(submit), moves = [...content.children];
  const distance = (move) => picksOf(move).reduce((sum, value, row) => sum + Math.abs(value - old[row]), 0);
  const [move = submit] = moves.filter((each) => isWanted(each, picksOf(each))).sort((a, b) => distance(a) - distance(b));
  Object.assign(submit.dataset, move.dataset);
  submit.textContent = submit.ariaLabel = move.getAttribute("aria-label");
  all(picker, "fieldset").forEach((row, number) =>
    all(row, "button").forEach((button, value) => button.setAttribute("aria-pressed", value === picksOf(submit)[number])));
  return submit.dataset.move;
}

// `play(move)` is called with a move's text. Clicks are ignored until its promise settles or a new choice is drawn.
export function mountBoard(root, play) {
  let shown, sending, settling;
  const dice = () => all(root, "[data-place]");
  const offers = () => all(root, "[data-move], [data-holds]").map(({ dataset }) => dataset.picks ? "" : dataset.move ?? dataset.holds).join();
  const markChanges = changeMarker(root);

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

  // Pick up a stack of pieces, or with null put it down. Only its destinations can then be tapped.
  function lift(stack) {
    for (const each of all(root, "[data-stack]")) each.setAttribute("aria-pressed", each === stack);
    const targets = all(root, "[data-from]").filter((target) =>
      target.classList.toggle("dk-open", target.dataset.from === stack?.dataset.stack && target.parentElement === stack.parentElement));
    targets[0]?.focus({ preventScroll: true });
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
    const button = event.target.closest("button, [role=button]");
    if (root.ariaBusy) return event.preventDefault();
    if (!button || button.dataset.stack) return lift(button && !isPressed(button) ? button : null);
    if ("pick" in button.dataset) {
      const picker = button.closest(".dk-picker"), row = all(picker, "fieldset").indexOf(button.parentElement);
      pick(picker, (_, picks) => picks[row] === all(button.parentElement, "button").indexOf(button));
    } else if (button.dataset.place) {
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
  root.addEventListener("keydown", (event) => { // the buttons of a map are not real ones
    if (event.key === "Escape") {
      root.querySelector('[data-stack][aria-pressed="true"]')?.focus();
      lift(null);
    } else if (["Enter", " "].includes(event.key) && event.target.matches("svg [role=button]")) {
      event.preventDefault();
      if (!event.repeat) event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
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
      const picked = all(root, "[data-picks]").map((button) => button.dataset.move);
      const faces = () => all(root, ".dk-die").map((die) => die.dataset.face).join();
      const [facesBefore, offersBefore] = [faces(), offers()];
      root.innerHTML = shown = html;
      markChanges();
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
      for (const picker of all(root, ".dk-picker")) pick(picker, ({ dataset }) => isSameChoice && picked.includes(dataset.move));
      refresh();
      if (hadFocus) root.querySelector(".dk-moves > button, .dk-grid button, details[open] button, button.dk-card, .dk-stack[tabindex]")?.focus({ preventScroll: true });
    },

    // Select a move, as for a hint, without playing it.
    suggest(move) {
      for (const button of all(root, "[data-holds]")) {
        const hold = Object.entries(JSON.parse(button.dataset.holds)).find(([, text]) => text === move);
        if (!hold) continue;
        for (const die of dice()) die.setAttribute("aria-pressed", hold[0].split(" ").includes(die.dataset.place));
        button.focus({ preventScroll: true });
      }
      for (const picker of all(root, ".dk-picker")) pick(picker, ({ dataset }) => dataset.move === move);
      const button = all(root, "[data-move]").find((each) => each.dataset.move === move);
      lift(button?.dataset.from ? button.parentElement.querySelector(`[data-stack="${button.dataset.from}"]`) : null);
      button?.closest("details")?.setAttribute("open", "");
      button?.focus();
      chooseOnly(button);
      refresh();
    },
  };
}
