// The table's page. Python draws the board; this adds the seats, the log and the result.
import { mountBoard } from "./board.js";
import { commitmentOf, showFairness } from "./fairness.js";
import { follow } from "./follow.js";
import { byId, element, memory, option, request } from "./page.js";
import { addressOf, isUnanswered, sitDown, windowsSeat } from "./seat.js";

const id = location.pathname.split("/")[2];
let table, drawn, steps = 0, isSeatingAnother = false, isSitting = false;

function urlOf(path) {
  const you = windowsSeat();
  return `/api/tables/${id}${path}?${new URLSearchParams({ since: steps, ...(you && { as: you }) })}`;
}

const board = mountBoard(byId("board"), async (move) => {
  const answer = await request(urlOf("/moves"), { move, revision: table.game.revision });
  if (answer) show(answer);
  else await updates.check();
});
const updates = follow(urlOf, show);

const named = (name) => element("bdi", {}, name);
const button = (text, onclick) => element("button", { onclick }, text);
const standIn = () => table.bots.at(table.bots.length > 2 ? -2 : -1); // the strongest may first have to solve
const isPlaying = () => table.you && !table.screen?.result && !table.screen?.left.includes(table.you);
const ownBot = () => table.seats.find((seat) => seat.name === table.you)?.bot;
const isDue = () => !!table.screen?.to_move.includes(table.you) && !ownBot();

async function act(path, body = {}) {
  await request(urlOf(path), body);
  await updates.check();
}

function playAs(name) {
  history.replaceState(null, "", addressOf(id, name));
  isSeatingAnother = false;
  return updates.restart();
}

async function sit(name) {
  if (isSitting) return;
  isSitting = true;
  const seated = await sitDown(id, name, isSeatingAnother);
  isSitting = false;
  if (seated) await playAs(seated);
}

function show(latest) {
  if (isUnanswered(id) && (!latest.you || isSeatingAnother)) sit();
  const wanted = windowsSeat();
  if (latest.version < table?.version) return;
  if (latest.you !== wanted && latest.yours.includes(wanted)) return; // asked for before a change of seat
  if (latest.you !== wanted) history.replaceState(null, "", addressOf(id, latest.you));
  const isNewSeat = latest.you !== table?.you;
  if (isNewSeat) { // each player is told another story
    steps = 0;
    byId("log").replaceChildren();
    drawn = null;
  }
  if (latest.screen && latest.screen.steps - latest.screen.log.length > steps) return void updates.restart();
  const state = JSON.stringify([latest.version, latest.yours, latest.overdue, !!latest.fairness]);
  if (state === drawn) return;
  const before = table;
  [table, drawn] = [latest, state];
  showFrame();
  if (table.game) showGame(isNewSeat ? null : before);
  else showSeats(isNewSeat);
}

function showFrame() {
  byId("title").textContent = table.day ? `Daily ${table.title}, ${table.day}` : table.title;
  document.title = `${isDue() ? "Your move · " : ""}${byId("title").textContent}`;
  byId("commitment").textContent = commitmentOf(id, table) ?? table.commitment;
  byId("commitment").parentElement.hidden = false;
  if (table.game && byId("waiting").contains(document.activeElement)) document.activeElement.blur(); // for the board to take
  byId("waiting").hidden = !!table.game;
  byId("playing").hidden = !table.game;
  byId("result").hidden = !table.screen?.result;
  byId("ask-leave").hidden = !isPlaying();
  byId("hand-over").hidden = !table.game || !!table.day;
  if (table.you) memory.set(id, "seen", Date.now());
  const others = table.yours.filter((name) => name !== table.you);
  const links = others.map((name) => element("a", { href: addressOf(id, name) }, "Play as ", named(name)));
  byId("who").replaceChildren(...(table.you && table.game ? ["You are ", named(table.you), "."] : []), ...links);
}

function showSeats(isNewSeat) {
  const seats = Array.from({ length: table.seat_count }, (_, index) => table.seats[index]);
  byId("seats").replaceChildren(...seats.map((seat) =>
    element("li", {}, seat ? [named(seat.name), seat.bot && " (bot)"] : element("em", {}, "free"))));
  const maySit = !table.you || isSeatingAnother;
  byId("welcome").replaceChildren(...(maySit ? ["Take a seat to play."]
    : ["You are ", named(table.you), " in this browser. The game starts when every seat is taken."]));
  byId("sit").hidden = !maySit;
  byId("add-bot").hidden = maySit;
  byId("share").hidden = table.seat_count === 1;
  if (!byId("bot").length) byId("bot").append(...table.bots.map((name, index) =>
    Object.assign(option(name), { selected: index === 1 }))); // the first one plays at random
  if (isNewSeat) byId(maySit ? "name" : "bot").focus();
}

function showGame(before) {
  const { screen } = table;
  const news = screen.log.slice(screen.log.length - (screen.steps - steps));
  steps = screen.steps;
  byId("log").append(...news.flat().map((text) => element("p", {}, text)));
  byId("log").scrollTop = byId("log").scrollHeight;
  byId("latest").replaceChildren(...[...byId("log").children].slice(-3).map((line) => line.cloneNode(true)));
  // A screen reader says it again whenever it is set.
  if (byId("status").textContent !== screen.status) byId("status").textContent = screen.status;
  byId("coach").textContent = screen.coach;
  if (news.length) byId("hint").textContent = "";
  board.show(screen.board, before && news.length ? screen.thrown : []);
  byId("board").inert = !!ownBot() && !screen.result;
  byId("ask-hint").hidden = !!table.day || !isPlaying();
  byId("ask-hint").setAttribute("aria-disabled", !isDue());
  byId("notices").replaceChildren(...notices().map((parts) => element("p", { class: "row" }, parts)));
  if (screen.result) showResult(!before?.screen?.result);
}

function notices() {
  if (table.screen.result) return [];
  const stopped = table.stopped ? [[table.stopped]] : [];
  if (!isPlaying()) return [...stopped, [table.you ? "You have left, and are watching." : "You are watching."]];
  if (ownBot()) return [...stopped, ["A bot plays for you.", button("Take my seat back", () => act("/back"))]];
  const stoodIn = table.seats.filter(({ name }) => table.away.includes(name) && table.screen.to_move.includes(name));
  return [
    ...stopped,
    ...stoodIn.map(({ name, bot }) => [element("span", {}, `The bot ${bot} plays for `, named(name), ".")]),
    ...table.overdue.filter((name) => name !== table.you).slice(0, 1).map((name) => [
      element("span", {}, named(name), " has not moved for a while."),
      button("Seat a bot", () => act("/leave", { name, bot: standIn() })),
      button("Remove them", () => act("/leave", { name })),
    ]),
  ];
}

function showResult(isNew) {
  const { status, result, left } = table.screen;
  byId("outcome").textContent = status;
  byId("scores").replaceChildren(...result.map(([name, total]) =>
    element("li", {}, element("span", {}, named(name), left.includes(name) && " (left)"), element("strong", {}, total))));
  byId("again").hidden = !table.you || !!table.day;
  byId("invited").hidden = !table.you || !table.next;
  showFairness(id, table);
  if (isNew) scrollTo(0, 0);
}

byId("link").value = location.origin + addressOf(id);
byId("link").onfocus = () => byId("link").select();
byId("sit").onsubmit = (event) => {
  event.preventDefault();
  sit(byId("name").value);
};
byId("another").onclick = () => {
  isSeatingAnother = true;
  byId("name").value = "";
  showSeats(true);
};
byId("add-bot").onsubmit = (event) => {
  event.preventDefault();
  act("/bots", { bot: byId("bot").value });
};
byId("ask-hint").onclick = async () => {
  if (!isDue()) return;
  byId("hint").textContent = "Thinking…";
  const hint = await request(urlOf("/hint"), null, 60);
  const isCurrent = hint?.revision === table.game.revision;
  byId("hint").textContent = isCurrent ? hint.text : "";
  if (isCurrent) board.suggest(hint.move);
};
byId("ask-rules").onclick = async () => {
  const rules = await request(urlOf("/rules"));
  if (!rules) return;
  byId("rules-text").innerHTML = rules.html;
  byId("rules").showModal();
};
byId("ask-leave").onclick = () => (table.game ? byId("leaving").showModal() : act("/leave"));
byId("leave").onclick = () => act("/leave");
byId("hand-over").onclick = () => act("/leave", { bot: standIn() });
byId("again").onclick = async () => {
  const next = await request(urlOf("/again"), {});
  const there = next && (await request(`/api/tables/${next.id}`));
  if (!there) return;
  if (!there.yours.includes(table.you)) await sitDown(next.id, table.you, true);
  location.href = addressOf(next.id, table.you);
};
addEventListener("hashchange", () => updates.restart());
