// What both pages need: elements, messages, requests and a memory.

export const byId = (id) => document.getElementById(id);

// Strings become text nodes, never markup, so a name can be anything.
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export const option = (value, text = value) => element("option", { value }, text);
export const randomText = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join("");
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const hex = (byte) => byte.toString(16).padStart(2, "0");

let clearing;

// Show what went wrong. It clears by itself, unless it `lasts`.
export function complain(text, lasts = false) {
  if (byId("error").textContent !== text) byId("error").textContent = text;
  clearTimeout(clearing);
  if (!lasts) clearing = setTimeout(() => (byId("error").textContent = ""), 6000);
}

// Return `{ ok, data }`, or else `{ detail }`. It `isRefused` if asking again would not help.
export async function ask(path, body, seconds = 10) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, { ...post, cache: "no-store", signal: AbortSignal.timeout(seconds * 1000) });
    const { ok, status, headers } = response;
    if (ok) return { ok, headers, data: status === 204 ? {} : await response.json() };
    if (status < 500) return { status, isRefused: status !== 429, detail: `The server refused (${status}).`, ...(await response.json().catch(() => ({}))) };
    if (status === 500) return { status, detail: "The server ran into a fault. Its host can see which." };
  } catch {
    // No answer is the same as a proxy's.
  }
  return { detail: "The server cannot be reached just now." };
}

// Return the answer; or show why there is none, and return null.
export async function request(path, body, seconds) {
  const answer = await ask(path, body, seconds);
  complain(answer.detail ?? "");
  return answer.ok ? answer.data : null;
}

// A browser may block its storage. Then the page remembers for as long as it is open.
const spare = new Map();

export function stored(action) {
  try { return action(localStorage); } catch { return null; }
}

export const memory = {
  get: (id, name) => stored((s) => s.getItem(`/t/${id} ${name}`)) ?? spare.get(`${id} ${name}`) ?? null,
  set(id, name, value) {
    if (!stored((s) => (s.setItem(`/t/${id} ${name}`, value), true))) spare.set(`${id} ${name}`, value);
  },
  keepFirst: (id, name, value) => memory.get(id, name) ?? (memory.set(id, name, value), value),
  // The tables at which this browser has sat down.
  tables: () => (stored(Object.keys) ?? []).flatMap((key) => key.match(/^\/t\/([\w-]+) contribution$/)?.[1] ?? []),
};

// The answer to a first click can come before the second, which would then act again.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button") || event.target.closest("#board")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
