// The options and presets of a game, in the lobby and in an exported page.
import { complain, element, option } from "./page.js";

const inWords = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

function optionField({ name, value, choices, help }) {
  const kind = { boolean: { type: "checkbox" }, number: { type: "number", step: "any", required: "" } }[typeof value];
  const input = choices.length ? element("select", { name }, choices.map((choice) => option(choice))) : element("input", { name, ...kind });
  input.oninvalid = () => { // a browser cannot point at a field that is folded away
    input.closest("details").open = true;
    complain(`${inWords(name)} needs a number.`);
  };
  return element("label", { class: "option" }, element("span", {}, inWords(name), help && element("small", {}, help)), input);
}

// Draw the form into `root`. `changed()` gives the options that differ from the game's own, and `set(changes)` sets them.
export function mountOptions(root, { options, presets }) {
  const fields = options.map(optionField);
  const inputs = fields.map((field) => field.lastChild);
  const read = (input) => (input.type === "checkbox" ? input.checked : input.type === "number" ? input.valueAsNumber : input.value);
  const changed = () => Object.fromEntries(inputs.map((input) => [input.name, read(input)]).filter(([, value], index) => value !== options[index].value));
  const choice = element("select", { name: "preset", onchange: () => set(presets[choice.value] ?? {}) },
    option("", "Usual"), Object.keys(presets).map((name) => option(name, inWords(name))), element("option", { value: " ", hidden: "" }, "Your own"));
  const summary = element("small", { class: "changes" });

  function describe() {
    const changes = Object.entries(changed());
    const isNow = (own) => Object.keys(own).length === changes.length && changes.every(([name, value]) => own[name] === value);
    choice.value = changes.length ? Object.keys(presets).find((name) => isNow(presets[name])) ?? " " : "";
    summary.textContent = changes.map(([name, value]) => `${inWords(name)}: ${{ true: "yes", false: "no", NaN: "?" }[value] ?? value}.`).join(" ");
  }

  function set(changes) {
    options.forEach(({ name, value }, index) => (inputs[index][typeof value === "boolean" ? "checked" : "value"] = changes[name] ?? value));
    describe();
  }

  root.replaceChildren(element("div", {},
    Object.keys(presets).length > 0 && element("label", {}, "House rules", choice), summary,
    options.length > 0 && element("details", { oninput: describe }, element("summary", {}, "Options"), fields)));
  set({});
  return { changed, set };
}
