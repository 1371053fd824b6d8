// The lobby: your open tables, a new one, and the daily game.
import { mountOptions } from "./form.js";
import { ask, byId, complain, element, memory, option, pause, request } from "./page.js";

const MOST_LISTED = 20;

async function load() {
  for (;;) {
    const answer = await ask("/api/lobby");
    complain(answer.detail ?? "", true);
    if (answer.ok) return answer.data;
    await pause(2000);
  }
}

const { games, day, best, daily } = await load();
const goTo = (id) => (location.href = `/t/${id}`);

function offer({ name, title, seats, ...form }) {
  byId("chosen").textContent = title;
  byId("seats").replaceChildren(...seats.map((count) => option(count)));
  byId("seats").value = seats.find((count) => count > 1) ?? 1;
  byId("refusal").textContent = "";
  const options = mountOptions(byId("house-rules"), form);
  byId("new").onsubmit = async (event) => {
    event.preventDefault();
    const { data, detail } = await ask("/api/tables", { game: name, seats: Number(byId("seats").value), options: options.changed() });
    byId("refusal").textContent = detail ?? "";
    if (data) goTo(data.id);
  };
  byId("choosing").showModal();
}

function card(game) {
  const { title, about, picture, seats } = game;
  const players = seats.length > 1 ? `${seats[0]} to ${seats.at(-1)} players` : seats[0] > 1 ? `${seats[0]} players` : "1 player";
  return element("article", { class: "card", onclick: () => offer(game) },
    Object.assign(element("div", { class: "picture", inert: "", "aria-hidden": "true" }), { innerHTML: picture }),
    element("h2", {}, title), element("p", {}, about),
    element("p", { class: "row" }, element("button", { class: "primary", "aria-label": `Play ${title}` }, "Play"), element("small", {}, players)));
}

// This browser's table for today, if it has one. Its dice are known, so there is no second.
async function ownDaily() {
  const id = memory.get("daily", day);
  const answer = id && (await ask(`/api/tables/${id}`));
  return id && answer.status !== 404 ? { id, result: answer.data?.screen?.result } : null;
}

async function offerDaily() {
  const own = await ownDaily();
  byId("daily").textContent = own?.result ? "Practise with other dice" : own ? "Go on with today's game" : "Play today's game";
  Object.assign(byId("own-result"), { hidden: !own?.result, href: `/t/${own?.id}`, textContent: `Your result: ${own?.result?.[0].total}` });
}

async function playDaily() {
  const own = await ownDaily();
  if (own && !own.result) return goTo(own.id);
  const table = await (own ? request("/api/tables", { game: "five_dice", seats: 1 }) : request("/api/daily", {}));
  if (table && !own) memory.set("daily", day, table.id);
  if (table) goTo(table.id);
}

async function openTable(id) {
  const { data: table, status } = await ask(`/api/tables/${id}`);
  const [, by] = table?.ousted.find(([name]) => table.yours.includes(name)) ?? [];
  const isNews = by && !memory.get(id, "told");
  if (status === 404 || (table?.screen?.result && !isNews)) memory.set(id, "done", "yes");
  const playing = table?.screen?.result ? [] : table?.yours.filter((name) => !table.screen?.left.includes(name)) ?? [];
  if (!playing.length && !isNews) return [];
  const isDue = playing.some((name) => table.screen?.to_move.includes(name));
  const names = table.seats.map((seat) => seat.name).join(", ");
  return element("li", {}, element("a", { href: `/t/${id}` }, `${table.day ? "Daily " : ""}${table.title}: ${names}`),
    element("span", {}, isNews ? "went on without you" : isDue ? "your move" : table.game ? "under way" : "seats free"));
}

byId("games").append(...games.map(card));
byId("close").onclick = () => byId("choosing").close();
byId("today").hidden = !daily;
byId("daily").onclick = playDaily;
offerDaily();
addEventListener("pageshow", offerDaily);
byId("day").textContent = day;
byId("no-scores").hidden = best.length > 0;
byId("best").append(...best.map(({ name, score }) => element("li", {}, element("bdi", {}, name), `: ${score}`)));

const lastSeen = (id) => Number(memory.get(id, "seen"));
const ids = memory.tables().filter((id) => !memory.get(id, "done")).sort((a, b) => lastSeen(b) - lastSeen(a));
const open = (await Promise.all(ids.slice(0, MOST_LISTED).map(openTable))).flat();
byId("tables").append(...open);
byId("open").hidden = !open.length;
