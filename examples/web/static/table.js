// The table's page. All that it shows comes from the server's event stream.
import { BOARDS } from "./boards.js";
import { commitmentOf, contribution, showFairness } from "./fairness.js";
import { byId, element, option, request } from "./page.js";

const api = `/api/tables/${location.pathname.split("/")[2]}`;
let table, stream, sentAt;

// What the player has selected, and what the boards can do.
const ui = {
  events: [],
  held: [],
  striking: false,
  count: null,
  get myTurn() { return table.you !== null && table.you === table.game.player; },
  get hasHints() { return !table.day; },
  get lastThrow() { return ui.events.findLast((event) => event.type === "rolled")?.dice; },
  can: (move) => ui.myTurn && table.game.moves.includes(move),
  toggle: (place) => select({ held: ui.held.includes(place) ? ui.held.filter((p) => p !== place) : [...ui.held, place].sort() }),
  toggleStriking: () => select({ striking: !ui.striking }),
  setCount: (count) => select({ count }),

  async play(move) {
    const { revision } = table.game;
    if (sentAt === revision) return; // the server would refuse a second move
    sentAt = revision;
    if (!(await request(`${api}/moves`, { move, revision }))) sentAt = null;
  },

  async hint() {
    byId("hint").textContent = "Thinking. The first hint of a game can take a while.";
    const hint = await request(`${api}/hint`);
    const isCurrent = hint?.revision === table.game.revision;
    byId("hint").textContent = isCurrent ? hint.text : "";
    if (!isCurrent) return;
    const [verb, ...words] = hint.move.split(" ");
    const held = words[0] === "holding" ? words.slice(1).map(Number) : [];
    select({ held, striking: verb === "strike", count: Number(words[0]) });
  },
};

function select(changes) {
  Object.assign(ui, changes);
  const focused = document.activeElement.id;
  const { board, scores } = BOARDS[table.game_name](table.game, ui);
  byId("board").replaceChildren(...board.filter(Boolean));
  byId("scores").replaceChildren(scores);
  if (focused) (byId(focused) ?? byId("roll") ?? byId("status")).focus({ preventScroll: true });
}

function showSeats(isNewSeat) {
  const seats = Array.from({ length: table.seat_count }, (_, index) => table.seats[index]);
  byId("seats").replaceChildren(...seats.map((seat) =>
    element("li", {}, seat ? [element("bdi", {}, seat.name), seat.bot && " (bot)"] : element("em", {}, "free"))));
  byId("sit").hidden = table.you !== null;
  byId("add-bot").hidden = table.you === null;
  byId("share").hidden = table.seat_count === 1;
  if (!byId("bot").length) byId("bot").append(...table.bots.map((name) => option(name)));
  if (isNewSeat) byId(table.you ? "bot" : "name").focus();
}

function showGame(game, before, isNewSeat) {
  if (game.rewound) ui.events = [];
  if (!ui.events.length) byId("log").replaceChildren();
  ui.events.push(...game.events);
  byId("log").append(...game.events.map((event) => element("p", {}, event.text)));
  byId("log").scrollTop = byId("log").scrollHeight;
  if (game.revision === before?.revision && !isNewSeat) return;
  byId("hint").textContent = "";
  // On a card the held dice stay where they lie; in Farkle they leave the table.
  const keepsHold = game.rolls_left > 0 && game.dice && game.turn === before?.turn && game.seat === before.seat;
  select({ held: keepsHold ? ui.held : [], striking: false, count: null });
  if ((!before || isNewSeat) && table.you) byId("roll")?.focus();
  if (ui.myTurn && game.rolls_left === 0) document.querySelector(".preview")?.focus({ preventScroll: true });
}

function status({ game, you }) {
  if (!game) return you ? "The game starts when every seat is taken." : "Take a seat to play.";
  if (game.over) return `Game over. ${game.winners.join(" and ")} ${game.winners.length > 1 ? "share the win" : "wins"}.`;
  return ui.myTurn ? "Your turn." : `${game.player} is to move.${you ? "" : " You are watching."}`;
}

function show(latest) {
  const before = table?.game;
  const isNewSeat = latest.you !== table?.you;
  table = latest;
  document.title = byId("title").textContent = table.day ? `Daily ${table.title}, ${table.day}` : table.title;
  // A screen reader says it again whenever it is set.
  if (byId("status").textContent !== status(table)) byId("status").textContent = status(table);
  byId("commitment").textContent = commitmentOf(table);
  byId("commitment").parentElement.hidden = false;
  byId("waiting").hidden = !!table.game;
  byId("playing").hidden = !table.game;
  byId("end").hidden = !table.game?.over;
  if (table.game) showGame(table.game, before, isNewSeat);
  else showSeats(isNewSeat);
  if (table.game?.over) {
    stream.close();
    showFairness(table, `${api}/record`);
  }
}

function watch() {
  stream?.close();
  if (document.hidden) return; // a browser has only six connections for all its tabs
  ui.events = [];
  stream = new EventSource(`${api}/events`);
  stream.onopen = () => (byId("error").textContent = "");
  stream.onmessage = (message) => show(JSON.parse(message.data));
  stream.onerror = () => {
    if (stream.readyState === EventSource.CLOSED) request(api).then((found) => found && setTimeout(watch, 1000));
    else byId("error").textContent = "The connection is lost. Trying again…";
  };
}

byId("link").value = location.href;
byId("link").onfocus = () => byId("link").select();
byId("sit").onsubmit = async (event) => {
  event.preventDefault();
  // The open stream is an onlooker's: a new one carries the seat's cookie.
  if (await request(`${api}/seats`, { name: byId("name").value, contribution: contribution() })) watch();
};
byId("add-bot").onsubmit = (event) => {
  event.preventDefault();
  request(`${api}/bots`, { bot: byId("bot").value });
};
document.onkeydown = (event) => {
  if (!event.ctrlKey && !event.altKey && !event.metaKey) byId(`die-${event.key}`)?.click();
};
document.onvisibilitychange = watch;
watch();
