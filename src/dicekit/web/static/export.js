// An exported page, which asks Python for everything. The export joins it and its imports into one script.
import { mountBoard } from "./board.js";
import { mountOptions } from "./form.js";
import { byId, element, option, pause, stored } from "./page.js";
import { logLine, MOMENT_MS, showLatestLine, showMoments, showStandings } from "./screen.js";

const settings = JSON.parse(byId("settings").textContent);
const BOT_PACE = 700, HINT_PATIENCE = 1500; // milliseconds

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

const askPython = python(false);
let thinker, screen;
const think = (...question) => (thinker ??= python(true))(...question, screen.save);

// A browser may block its storage. The game then lasts as long as the page.
const storageKey = `dicekit ${settings.name} ${location.pathname}`;

const board = mountBoard(byId("board"), async (move) => show(await askPython("play", move, screen.mover, screen.revision)));

function show(answer) {
  byId("error").textContent = answer.error ? answer.error[0].toUpperCase() + answer.error.slice(1) : "";
  if (answer.error) return false;
  const isNextStep = screen && answer.steps > screen.steps;
  screen = answer;
  stored((storage) => storage.setItem(storageKey, screen.save));
  if (screen.rules) { // the first screen of a game
    byId("rules-text").innerHTML = screen.rules;
    fillForm(screen.players, JSON.parse(screen.save).rules.options);
  }
  byId("new").hidden = true;
  byId("game").hidden = byId("show-rules").hidden = byId("restart").hidden = false;
  byId("hint").textContent = "";
  byId("handover").hidden = !screen.handover;
  byId("arrive").textContent = `I am ${screen.handover}: show my dice`;
  byId("ask-hint").hidden = !!screen.result;
  showStandings(screen);
  if (isNextStep) showMoments(screen.moments);
  if (isNextStep && screen.result) scrollTo(0, 0);
  byId("ask-hint").disabled = !screen.mover;
  board.show(screen.board, isNextStep ? screen.thrown : []);
  byId("log").replaceChildren(...screen.log.map((text) => logLine(text, screen.players)));
  showLatestLine();
  if (screen.bot) playBot(screen);
  if (settings.learner.seats.length) think("coach").then(({ text }) => screen === answer && (byId("coach").textContent = text ?? ""));
  return true;
}

async function playBot(at) {
  const wait = at.moments.length ? MOMENT_MS : BOT_PACE;
  const slow = setTimeout(() => screen === at && (byId("hint").textContent = `${at.bot} is thinking…`), wait + 2 * BOT_PACE);
  const paced = pause(wait);
  const strong = at.needs_numpy ? await think("bot_move", at.bot) : null;
  if (screen !== at) return;
  const answer = strong?.move ? strong : await askPython("bot_move", at.bot);
  await paced;
  clearTimeout(slow);
  if (screen !== at) return;
  const wasChoosing = !byId("new").hidden;
  show(answer.error ? answer : await askPython("play", answer.move, at.bot, at.revision));
  if (wasChoosing) offerNewGame();
  if (strong?.error) byId("error").textContent = `A weaker bot stands in for ${at.bot}: ${strong.error}`;
}

byId("ask-hint").onclick = async () => {
  const at = screen;
  const tell = (hint) => {
    if (screen !== at) return;
    byId("hint").textContent = hint.text ?? hint.error;
    board.suggest(hint.move);
  };
  byId("hint").textContent = "Thinking…";
  const best = think("hint", at.mover);
  const early = await Promise.race([best, pause(HINT_PATIENCE)]);
  if (early?.move) return tell(early);
  const quick = await askPython("hint", at.mover);
  tell(quick);
  const late = await best;
  tell(late.move ? late : { ...quick, text: quick.text?.replace(/A better answer.*/, () => `A better one failed: ${late.error}`) });
};
byId("undo").onclick = async () => show(await askPython("undo"));
byId("arrive").onclick = async () => show(await askPython("arrive"));
byId("show-rules").onclick = () => byId("rules").showModal();
byId("restart").onclick = offerNewGame;
byId("back").onclick = () => (byId("new").hidden = true, byId("game").hidden = false);
byId("again").onclick = async () => {
  const { players, rules } = JSON.parse(screen.save);
  show(await askPython("start", players.map(seatOf), rules.options));
};

function seatOf(name) {
  return { name, bot: settings.bots.find((bot) => [name, name.replace(/ \d+$/, "")].includes(bot)) ?? "" };
}

function addSeat({ name, bot }) {
  const number = byId("seats").children.length + 1;
  const input = element("input", { value: bot ? `Player ${number}` : name, maxlength: 40, "aria-label": `Name ${number}` });
  const select = element("select", { "aria-label": `Seat ${number}`, onchange: () => (input.hidden = !!select.value) },
    option("", "A person"), settings.bots.map((each) => option(each, `Bot: ${each}`)));
  select.value = bot;
  input.hidden = !!bot;
  byId("seats").append(element("p", { class: "row" }, select, input));
}

function fillForm(players, values) {
  byId("seats").replaceChildren();
  players.map(seatOf).forEach(addSeat);
  houseRules.set(values);
}

const chosenSeats = () => [...byId("seats").children].map(({ firstChild, lastChild }) => ({ bot: firstChild.value, name: lastChild.value }));

function learnerNotice() {
  const { name, seats } = settings.learner, chosen = chosenSeats();
  if (!seats.length || !chosen.some(({ bot }) => bot === name)) return "";
  if (Object.keys(houseRules.changed()).length) return `The ${name} has not learnt the game with these options. Set them back, or choose another bot.`;
  return seats.includes(chosen.length) ? "" : `The ${name} has not learnt the game for this number of players. Choose another bot.`;
}

function offerNewGame() {
  const count = byId("seats").children.length;
  byId("fewer").hidden = count <= settings.form.seats[0];
  byId("more").hidden = count >= settings.form.seats.at(-1);
  byId("back").hidden = !screen;
  byId("refusal").textContent = learnerNotice();
  byId("new").hidden = false;
  byId("game").hidden = true;
}

const houseRules = mountOptions(byId("house-rules"), settings.form);
fillForm(settings.players, {});
byId("more").onclick = () => (addSeat(seatOf(`Player ${byId("seats").children.length + 1}`)), offerNewGame());
byId("fewer").onclick = () => (byId("seats").lastChild.remove(), offerNewGame());
byId("new").oninput = byId("new").onchange = () => (byId("refusal").textContent = learnerNotice());
byId("new").onsubmit = async (event) => {
  event.preventDefault();
  const nameless = chosenSeats().findIndex(({ bot, name }) => !bot && !name.trim()) + 1;
  byId("refusal").textContent = nameless ? `The person in seat ${nameless} needs a name.` : learnerNotice();
  if (!byId("refusal").textContent) show(await askPython("start", chosenSeats(), houseRules.changed()));
};

const { error } = await askPython();
byId("loading").hidden = true;
const save = stored((storage) => storage.getItem(storageKey));
if (error) byId("error").textContent = `This game cannot start: ${error}`;
else if (!save || !show(await askPython("resume", save))) offerNewGame();
