import { byId, element, option, request } from "./page.js";

const { games, day, best } = await request("/api/lobby");

function offerSeats() {
  const { seats } = games.find((game) => game.name === byId("game").value);
  byId("seats").replaceChildren(...seats.map((count) => option(count)));
  byId("seats").value = 2;
}

async function goTo(making) {
  const table = await making;
  if (table) location.href = `/t/${table.id}`;
}

byId("game").append(...games.map((game) => option(game.name, game.title)));
byId("game").onchange = offerSeats;
offerSeats();
byId("new").onsubmit = (event) => {
  event.preventDefault();
  goTo(request("/api/tables", { game: byId("game").value, seats: Number(byId("seats").value) }));
};
byId("daily").onclick = () => goTo(request("/api/daily", {}));
byId("day").textContent = day;
byId("no-scores").hidden = best.length > 0;
byId("best").append(
  ...best.map(({ name, score }) => element("li", {}, element("bdi", {}, name), `: ${score}`)),
);
