// An exported page. It follows board.js in one script, and asks Python for everything.
const $ = (id) => document.getElementById(id);
const settings = JSON.parse($("settings").textContent);
const BOT_PACE = 700, HINT_PATIENCE = 1500; // milliseconds
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const make = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// Start a worker, and return a function that asks it. A failure to start is every answer's error.
function python(withNumPy) {
  // A blob has the page's origin, so a Pyodide beside it needs no CORS. A page on disk may not start one.
  const blob = URL.createObjectURL(new Blob([settings.worker], { type: "text/javascript" }));
  const worker = new Worker(location.protocol === "file:" ? `data:text/javascript,${encodeURIComponent(settings.worker)}` : blob, { type: "module" });
  const send = (message) => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => resolve({ error: event.message ?? "this browser cannot run it" });
    worker.postMessage(message, [port2]);
  });
  const started = send({ ...settings, pyodide: new URL(settings.pyodide, location).href, withNumPy });
  return async (...question) => {
    const result = await started;
    return result.error || !question.length ? result : send(question);
  };
}

const ask = python(false);
let thinker, screen;
const think = (...question) => (thinker ??= python(true))(...question, screen.save);

// A browser may block its storage. The game then lasts as long as the page.
const storageKey = `dicekit ${settings.name} ${location.pathname}`;
function stored(save) {
  try {
    if (save) localStorage.setItem(storageKey, save);
    return localStorage.getItem(storageKey);
  } catch {
    return null;
  }
}

const board = mountBoard($("board"), async (move) => show(await ask("play", move, screen.mover, screen.revision)));

function show(answer) {
  $("error").textContent = answer.error ? answer.error[0].toUpperCase() + answer.error.slice(1) : "";
  if (answer.error) return false;
  const isNextStep = screen && answer.steps > screen.steps;
  screen = answer;
  stored(screen.save);
  if (screen.rules) $("rules-text").innerHTML = screen.rules;
  $("new").hidden = true;
  $("playing").hidden = $("show-rules").hidden = $("restart").hidden = false;
  $("hint").textContent = "";
  $("handover").hidden = !screen.handover;
  $("arrive").textContent = `I am ${screen.handover}: show my dice`;
  $("again").hidden = !screen.over;
  $("ask-hint").hidden = screen.over;
  $("ask-hint").disabled = !screen.mover;
  board.show(screen.board, isNextStep ? screen.thrown : []);
  $("log").replaceChildren(...screen.log.map((text) => make("p", {}, text)));
  $("latest").replaceChildren(...screen.log.slice(-3).map((text) => make("p", {}, text)));
  $("log").scrollTop = $("log").scrollHeight;
  if (screen.bot) playBot(screen);
  if (settings.has_learner) think("coach").then(({ text }) => screen === answer && ($("coach").textContent = text ?? ""));
  return true;
}

async function playBot(at) {
  const slow = setTimeout(() => screen === at && ($("hint").textContent = `${at.bot} is thinking…`), 3 * BOT_PACE);
  const paced = pause(BOT_PACE);
  const strong = at.needs_numpy ? await think("bot_move", at.bot) : null;
  if (screen !== at) return;
  const answer = strong?.move ? strong : await ask("bot_move", at.bot);
  await paced;
  clearTimeout(slow);
  if (screen !== at) return;
  const wasChoosing = !$("new").hidden;
  show(answer.error ? answer : await ask("play", answer.move, at.bot, at.revision));
  if (wasChoosing) offerNewGame();
  if (strong?.error) $("error").textContent = `A weaker bot stands in for ${at.bot}: ${strong.error}`;
}

$("ask-hint").onclick = async () => {
  const at = screen;
  const tell = (hint) => {
    if (screen !== at) return;
    $("hint").textContent = hint.text ?? hint.error;
    board.suggest(hint.move);
  };
  $("hint").textContent = "Thinking…";
  const best = think("hint", at.mover);
  const early = await Promise.race([best, pause(HINT_PATIENCE)]);
  if (early?.move) return tell(early);
  const quick = await ask("hint", at.mover);
  tell(quick);
  const late = await best;
  tell(late.move ? late : { ...quick, text: quick.text?.replace(/A better answer.*/, () => `A better one failed: ${late.error}`) });
};
$("undo").onclick = async () => show(await ask("undo"));
$("arrive").onclick = async () => show(await ask("arrive"));
$("show-rules").onclick = () => $("rules").showModal();
$("restart").onclick = offerNewGame;
$("back").onclick = () => ($("new").hidden = true, $("playing").hidden = false);
$("again").onclick = async () => {
  const { players, rules } = JSON.parse(screen.save);
  show(await ask("start", players.map(seatOf), rules.options));
};

function seatOf(name) {
  return { name, bot: settings.bots.find((bot) => [name, name.replace(/ \d+$/, "")].includes(bot)) ?? "" };
}

function addSeat({ name, bot }) {
  const number = $("seats").children.length + 1;
  const input = make("input", { value: bot ? `Player ${number}` : name, maxLength: 40, required: true, hidden: !!bot, ariaLabel: `Name ${number}` });
  const kinds = [new Option("A person", ""), ...settings.bots.map((each) => new Option(`Bot: ${each}`, each))];
  const select = make("select", { ariaLabel: `Seat ${number}`, onchange: () => (input.hidden = !!select.value) }, ...kinds);
  select.value = bot;
  $("seats").append(make("p", { className: "row" }, select, input));
}

function offerNewGame() {
  const count = $("seats").children.length;
  $("fewer").hidden = count <= settings.seats[0];
  $("more").hidden = count >= settings.seats.at(-1);
  $("back").hidden = !screen;
  $("new").hidden = false;
  $("playing").hidden = true;
}

settings.players.map(seatOf).forEach(addSeat);
$("more").onclick = () => (addSeat(seatOf(`Player ${$("seats").children.length + 1}`)), offerNewGame());
$("fewer").onclick = () => ($("seats").lastChild.remove(), offerNewGame());
$("options").hidden = !settings.fields.length;
$("fields").append(...settings.fields.map(({ name, value, choices }) => {
  const texts = typeof value === "boolean" ? ["true", "false"] : choices;
  const control = make(texts.length ? "select" : "input", { name }, ...texts.map((text) => new Option({ true: "yes", false: "no" }[text] ?? text, text)));
  control.value = value;
  return make("label", {}, name.replaceAll("_", " "), control);
}));
$("new").onsubmit = async (event) => {
  event.preventDefault();
  const seats = [...$("seats").children].map(({ firstChild, lastChild }) => ({ bot: firstChild.value, name: lastChild.value }));
  show(await ask("start", seats, Object.fromEntries(new FormData($("new")))));
};

const { error } = await ask();
$("loading").hidden = true;
if (error) $("error").textContent = `This game cannot start: ${error}`;
else if (!stored() || !show(await ask("resume", stored()))) offerNewGame();
