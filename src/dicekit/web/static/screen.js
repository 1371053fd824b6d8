// What the web table and an exported page show around the board: names, the log, big moments and the result.
import { byId, element } from "./page.js";

export const MOMENT_MS = 2400;
let fading;

// A player's name, in the colour of their seat.
export const playerName = (name, players) => element("bdi", { class: `player seat-${players.indexOf(name) % 8}` }, name);

// A sentence of the log. Only a name at its start is surely a name: a player may be called "6".
export function logLine(text, players, note) {
  const [name] = players.filter((each) => text.startsWith(`${each} `)).sort((a, b) => b.length - a.length);
  const mark = note && element("small", {}, ` (${note})`);
  return element("p", {}, name ? [playerName(name, players), mark, text.slice(name.length)] : [text, mark]);
}

export const showLatestLine = () => (byId("log").scrollTop = byId("log").scrollHeight);
new ResizeObserver(showLatestLine).observe(byId("log"));

new ResizeObserver(([{ target }]) =>
  target.style.setProperty("--felt-height", `${target.querySelector(".dk-felt")?.offsetHeight ?? 0}px`)).observe(byId("board"));

export function showMoments(moments) {
  if (!moments.length) return;
  byId("moment").replaceChildren(...moments.map(([headline, text]) =>
    element("p", {}, element("strong", {}, headline), !text.startsWith("Game over") && text)));
  clearTimeout(fading);
  fading = setTimeout(hideMoments, MOMENT_MS);
}

const hideMoments = () => byId("moment").replaceChildren();
addEventListener("pointerdown", (event) => event.target.closest("#board button") && !byId("board").ariaBusy && hideMoments());

// `noteOn(name)` may say something more of a player.
export function showStandings({ status, result, players, left }, noteOn = () => "") {
  byId("result").hidden = !result;
  if (!result) return;
  byId("outcome").textContent = status;
  byId("scores").replaceChildren(...result.map(({ name, rank, total }) => {
    const notes = [noteOn(name) || (left.includes(name) && "left")].filter(Boolean).map((note) => element("small", {}, ` (${note})`));
    return element("li", {}, element("span", {}, `${rank}. `, playerName(name, players), notes), element("strong", {}, total));
  }));
}
