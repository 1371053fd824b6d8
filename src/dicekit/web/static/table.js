// The table's page. Python draws the board; this adds the seats, the log and the result.
import { mountBoard } from "./board.js";
import { commitmentOf, showFairness } from "./fairness.js";
import { follow } from "./follow.js";
import { ask, byId, complain, element, memory, option, pause, request } from "./page.js";
import { logLine, playerName, showLatestLine, showMoments, showStandings } from "./screen.js";
import { addressOf, isUnanswered, sitDown, windowsSeat } from "./seat.js";

const id = location.pathname.split("/")[2];
let table, drawn, steps = 0, hints = 0, isSeatingAnother = false, isSitting = false, isLeaving = false;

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

const named = (name) => playerName(name, table.seats.map((seat) => seat.name));
const ousterOf = (name) => new Map(table.ousted).get(name);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const button = (text, onclick) => element("button", { onclick }, text);
const fairBot = () => table.bots[Math.floor(table.bots.length / 2)]; // the middle of the ladder
const isPlaying = () => table.you && !table.screen?.result && !table.screen?.left.includes(table.you);
const ownBot = () => table.seats.find((seat) => seat.name === table.you)?.bot;
const isDue = () => !!table.screen?.to_move.includes(table.you) && !ownBot();
const hasOthers = () => table.seats.some(({ name, bot }) => !table.yours.includes(name) && (!bot || table.away.includes(name)) && !table.screen.left.includes(name));
const isWarned = () => table.warned.includes(table.you) && isDue() && hasOthers();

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
  if (table?.you && !latest.you && !isLeaving) complain("Another player has freed your seat. You can sit down again.");
  if (isNewSeat || !latest.game) { // each player is told another story
    steps = 0;
    byId("log").replaceChildren();
    drawn = null;
  }
  if (latest.screen && latest.screen.steps - latest.screen.log.length > steps) return void updates.restart();
  const state = JSON.stringify([latest.version, latest.yours, latest.overdue, latest.warned, latest.removable, latest.screen?.coach, !!latest.fairness]);
  if (state === drawn) return;
  const before = table;
  [table, drawn] = [latest, state];
  showFrame();
  if (table.game) showGame(isNewSeat ? null : before);
  else showSeats(isNewSeat);
}

function showFrame() {
  byId("title").textContent = table.day ? `Daily ${table.title}, ${table.day}` : table.title;
  document.title = `${isWarned() ? "Move now! " : isDue() ? "Your move · " : ""}${byId("title").textContent}`;
  byId("commitment").textContent = commitmentOf(id, table) ?? table.commitment;
  document.querySelector("footer").hidden = false;
  if (table.game && byId("waiting").contains(document.activeElement)) document.activeElement.blur(); // for the board to take
  byId("waiting").hidden = !!table.game;
  byId("playing").hidden = !table.game;
  if (!table.game) byId("result").hidden = true;
  byId("ask-leave").hidden = !isPlaying();
  byId("hand-over").hidden = !table.game || !!table.day;
  if (table.you) memory.set(id, "seen", Date.now());
  if (ousterOf(table.you) && !document.hidden) memory.set(id, "told", "yes");
  const others = table.yours.filter((name) => name !== table.you);
  const links = others.map((name) => element("a", { href: addressOf(id, name) }, "Play as ", named(name)));
  byId("who").replaceChildren(...(table.you && table.game ? ["You are ", named(table.you), "."] : []), ...links);
}

function showSeats(isNewSeat) {
  const seats = Array.from({ length: table.seat_count }, (_, index) => table.seats[index]);
  byId("seats").replaceChildren(...seats.map((seat) =>
    element("li", {}, seat ? element("span", {}, named(seat.name), seat.bot && " (bot)") : element("em", {}, "free"),
      table.removable.includes(seat?.name) && button("Free the seat", () => act("/leave", { name: seat.name })))));
  const link = new URL(addressOf(id), location);
  const isLocal = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(link.hostname);
  if (isLocal && table.public_host) link.hostname = table.public_host;
  if (byId("link").value !== link.href) byId("link").value = link.href;
  byId("local").hidden = !isLocal || !!table.public_host;
  const maySit = !table.you || isSeatingAnother;
  byId("welcome").replaceChildren(...(maySit ? ["Take a seat to play."]
    : ["You are ", named(table.you), " in this browser. The game starts when every seat is taken."]));
  byId("sit").hidden = !maySit;
  byId("add-bot").hidden = maySit;
  byId("share").hidden = table.seat_count === 1;
  if (!byId("bot").length) byId("bot").append(...table.bots.map((name) => Object.assign(option(name), { selected: name === fairBot() })));
  if (isNewSeat) byId(maySit ? "name" : "bot").focus();
}

function showGame(before) {
  const { screen } = table;
  const news = screen.log.slice(screen.log.length - (screen.steps - steps));
  const byBot = new Set(table.bot_steps.flatMap(([, own]) => own));
  const line = (text, step) => {
    const [, by] = table.ousted.find(([name]) => text === `${name} leaves.`) ?? [];
    return logLine(by ? text.replace(/leaves\.$/, () => `is removed by ${by}.`) : text, screen.players, byBot.has(step) && "bot");
  };
  if (!byId("log").children.length) byId("log").append(...screen.opening.map((text) => line(text)));
  byId("log").append(...news.flatMap((texts, index) => texts.map((text) => line(text, steps + index))));
  steps = screen.steps;
  // A screen reader says it again whenever it is set.
  if (byId("status").textContent !== screen.status) byId("status").textContent = screen.status;
  byId("coach").textContent = screen.coach;
  if (news.length) byId("hint").textContent = "";
  board.show(screen.board, before && news.length ? screen.thrown : []);
  byId("board").inert = !!ownBot() && !screen.result;
  byId("ask-hint").hidden = !!table.day || !isPlaying();
  byId("ask-hint").setAttribute("aria-disabled", !isDue());
  byId("notices").replaceChildren(...notices().map((parts) => element("p", { class: "row" }, parts)));
  showStandings(screen, noteOn);
  if (screen.result) showResult(!before?.screen?.result);
  if (before?.game && news.length) showMoments(screen.moments);
  if (news.length || !before) showLatestLine();
}

function notices() {
  if (table.screen.result) return [];
  const stopped = table.stopped ? [[table.stopped]] : [];
  if (!isPlaying()) return [...stopped, [table.you ? `${whatBefell() || "You have left."} You are watching.` : "You are watching."]];
  if (ownBot()) return [...stopped, [whatBefell() || "A bot plays for you.", button("Take my seat back", () => act("/back"))]];
  if (isWarned()) stopped.push([element("strong", {}, "The others are waiting. Move now, or they may remove you or let a bot play for you.")]);
  if (table.removable.length) stopped.push(table.removable.map((name) => element("button", { class: "link", onclick: () => act("/leave", { name }) }, `Choose another bot than ${name}`)));
  const stoodIn = table.seats.filter(({ name }) => table.away.includes(name) && table.screen.to_move.includes(name));
  return [
    ...stopped,
    ...stoodIn.map(({ name, bot }) => [element("span", {}, `The bot ${bot} plays for `, named(name), ".")]),
    ...table.overdue.filter((name) => name !== table.you).slice(0, 1).map((name) => [
      element("span", {}, named(name), " has not moved for a while."),
      button("Seat a bot", () => act("/leave", { name, bot: fairBot() })),
      button("Remove them", () => act("/leave", { name })),
    ]),
  ];
}

// What another player did to this one's seat while they were away.
function whatBefell() {
  const by = ousterOf(table.you);
  if (!by) return "";
  const deed = table.screen.left.includes(table.you) ? "removed you from the game" : `let the bot ${ownBot()} play for you`;
  return `${by} ${deed}, because you had not moved for a while.`;
}

function noteOn(name) {
  const count = new Map(table.bot_steps).get(name)?.length;
  const leaving = table.screen.left.includes(name) && (ousterOf(name) ? `removed by ${ousterOf(name)}` : "left");
  return [count && `a bot played ${counted(count, "move")}`, leaving].filter(Boolean).join("; ");
}

function showResult(isNew) {
  byId("ousted").textContent = whatBefell();
  byId("again").hidden = !table.you || !!table.day;
  byId("invited").textContent = table.you && table.next ? "The others have opened a new table." : "";
  showFairness(id, table);
  if (isNew) scrollTo(0, 0);
}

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
  const own = ++hints, { revision } = table.game;
  const isWanted = () => own === hints && revision === table.game?.revision;
  while (isWanted()) { // a quick guess is followed by the better answer
    const { data: hint, detail } = await ask(urlOf("/hint"), null, 60);
    if (!isWanted()) return;
    if (!hint) complain(detail);
    if (hint && hint.text !== byId("hint").textContent) board.suggest(hint.move);
    byId("hint").textContent = hint?.text ?? "";
    if (!hint?.is_guess) return;
    await pause(300);
  }
};
byId("ask-rules").onclick = async () => {
  const rules = await request(urlOf("/rules"));
  if (!rules) return;
  byId("rules-text").innerHTML = rules.html;
  byId("rules").showModal();
};
byId("ask-leave").onclick = async () => {
  if (table.game) return byId("leaving").showModal();
  isLeaving = true;
  await act("/leave");
  isLeaving = false;
};
byId("leave").onclick = () => act("/leave");
byId("hand-over").onclick = () => act("/leave", { bot: fairBot() });
byId("again").onclick = async () => {
  const next = await request(urlOf("/again"), {});
  const there = next && (await request(`/api/tables/${next.id}`));
  if (!there) return;
  if (there.yours.includes(table.you) || (!there.game && (await sitDown(next.id, table.you, true)))) {
    location.href = addressOf(next.id, table.you);
  } else if (there.game) {
    byId("invited").replaceChildren(`The next game has started without you: ${there.seats.map((seat) => seat.name).join(", ")} took every seat. `,
      element("a", { href: addressOf(next.id) }, "Watch it"), ", or ", element("a", { href: "/" }, "make a new table"), ".");
  }
};
addEventListener("hashchange", () => updates.restart());
