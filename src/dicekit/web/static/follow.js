// Keeps a page up to date. The stream makes it quick, and asking now and then makes it sure:
// a stream can fail for good, or go silent without any error.
import { ask, byId, complain, randomText } from "./page.js";

const ASK_SECONDS = 3, ASK_SECONDS_WITHOUT_STREAM = 0.8;
// A browser has six connections for all its windows, so only the last few that were used keep a stream.
const MOST_STREAMS = 3;

// `urlOf(path)` gives an address for what the page lacks, and `show(table)` takes each answer.
export function follow(urlOf, show) {
  let stream, timer, trouble, round = 0;
  const windows = new BroadcastChannel("streams"), self = randomText(), newer = new Set();
  const hasYielded = () => newer.size >= MOST_STREAMS;
  windows.onmessage = ({ data }) => {
    newer.add(data);
    if (hasYielded()) stream?.close();
  };

  function listen(isOver) {
    if (isOver || document.hidden || hasYielded()) return stream?.close();
    if (stream && stream.readyState !== EventSource.CLOSED) return;
    stream = new EventSource(urlOf("/events"));
    stream.onmessage = (message) => {
      const table = JSON.parse(message.data);
      if (table.screen?.result) stream.close();
      show(table);
    };
  }

  async function check() {
    const own = ++round;
    clearTimeout(timer);
    const answer = await ask(urlOf(""), null, 8);
    if (own !== round) return;
    const seconds = hasYielded() ? ASK_SECONDS_WITHOUT_STREAM : ASK_SECONDS;
    timer = setTimeout(check, (answer.ok ? 1 : answer.status ? 2 : 1 / 3) * seconds * (document.hidden ? 5000 : 1000));
    if (answer.code === "bad_argument") return location.reload(); // the host went back to a backup
    if (!answer.ok) return complain((trouble = answer.detail + (answer.status ? "" : " Trying again…")), true);
    if (byId("error").textContent === trouble) complain("");
    show(answer.data);
    listen(answer.data.screen?.result);
  }

  // Start anew, as when this window has become another player's.
  function restart() {
    stream?.close();
    newer.clear();
    if (!document.hidden) windows.postMessage(self);
    return check();
  }

  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  addEventListener("focus", () => hasYielded() && restart());
  restart();
  return { check, restart };
}
