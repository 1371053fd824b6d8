// What both pages need: elements and requests.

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

// Return the answer; or show why there is none, and return null.
export async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  byId("error").textContent = "";
  try {
    const response = await fetch(path, body && { method: "POST", headers, body: JSON.stringify(body) });
    const answer = await response.json().catch(() => ({}));
    if (response.ok) return answer;
    byId("error").textContent = answer.detail ?? `The server refused (${response.status}).`;
  } catch {
    byId("error").textContent = "The server cannot be reached. Try again in a moment.";
  }
  return null;
}

// The answer to a first click can come before the second, which would then roll again.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button:not([aria-pressed], .stepper)")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
