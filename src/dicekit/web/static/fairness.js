// The browser's side of commit and reveal. It remembers what it saw first, not what it is told last.
import { byId, element, hex, memory, randomText } from "./page.js";
import { cardPlace, fairSeed } from "./seeded.js";

// A commitment that comes together with its secret binds nobody.
export const commitmentOf = (id, table) =>
  (table.fairness ? memory.get(id, "commitment") : memory.keepFirst(id, "commitment", table.commitment));

export const contributionTo = (id) => memory.keepFirst(id, "contribution", randomText());

// Each check is true, false, or null if it could not be run.
async function secretCheck(secret, commitment) {
  if (!commitment) return [null, "Your browser has no commitment from before the end of the game."];
  if (!crypto.subtle) return [null, "Over plain HTTP your browser cannot compare the secret with the commitment."];
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(secret));
  return [Array.from(new Uint8Array(digest), hex).join("") === commitment, "Your browser compared the secret with the commitment."];
}

function shareCheck(contributions, own) {
  return own ? [contributions.includes(own), "Your browser looked for its own part of the seed."]
    : [null, "Your browser knows of no part of the seed that is its own."];
}

async function cardCheck({ secret, contributions, cards }) {
  if (!crypto.subtle) return [null, "Over plain HTTP your browser cannot work out the deals."];
  const seed = await fairSeed(secret, contributions);
  return [cards.every(([place, size], number) => cardPlace(seed, number, size) === place),
    "Your browser worked out from the seed which place in its pile each card came from."];
}

function verdict(hasFailed, secretFits, shareFits) {
  if (hasFailed) return "A check failed, so do not trust these dice.";
  const proof = !secretFits ? "Your browser could not check the host's secret."
    : `That proves that the host kept to the secret that it first showed you${shareFits ? ", and lists your part of the seed" : ""}.`;
  return `${proof} That the throws, and any cards, were what the seed gives is the host's word, until you run the check below. The host knew the dice in advance.`;
}

function recipe({ fairness: { secret, contributions, rules, file } }, commitment) {
  const text = JSON.stringify;
  const imports = rules ? `from dicekit.table import load_game

# This runs the file with the rules. If you lack it, ask the host, and read it first.
rules = type(load_game(${text(rules)}).rules)` : "";
  const values = [commitment, secret, contributions].map((value) => `    ${text(value)},\n`).join("");
  return `from dicekit import Game, fair\n${imports}
fair.verify(\n    Game.load(${text(file)}${rules ? ", rules" : ""}),\n${values})\nprint("Every throw and card follows from the seed.")`;
}

export async function showFairness(id, table) {
  byId("later").hidden = !!table.fairness;
  byId("fairness").hidden = !table.fairness;
  if (!table.fairness) return;
  const { secret, contributions, fault } = table.fairness;
  const commitment = commitmentOf(id, table);
  const own = table.you && !table.day && memory.get(id, "contribution");
  const checks = [await secretCheck(secret, commitment), shareCheck(contributions, own)];
  if (table.fairness.cards.length) checks.push(await cardCheck(table.fairness));
  const line = (word, text) => element("li", {}, element("strong", {}, `${word}: `), text);
  byId("checks").replaceChildren(
    ...checks.map(([passed, text]) => line(passed ? "Passed" : passed === null ? "Not checked" : "FAILED", text)),
    fault ? line("FAILED", `The host's own replay says: ${fault}`) : line("The host says", "Every throw follows from the seed."),
  );
  const hasFailed = !!fault || checks.some(([passed]) => passed === false);
  byId("verdict").textContent = verdict(hasFailed, checks[0][0], checks[1][0]);
  if (hasFailed) byId("fairness").open = true;
  byId("record").href = `/api/tables/${id}/record`;
  byId("recipe").textContent = recipe(table, commitment ?? table.commitment);
}
