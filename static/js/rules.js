// Narrows the rules reference to the rules that hold every word typed.

const search = document.getElementById("rule-search");
const plain = (text) => text.toLowerCase().replace(/['’,]/g, "");
// The rules are in British spelling, and the game's books are in American.
const AMERICAN = [
  [/manoeuvre?/g, "maneuver"],
  [/(arm|behavi|col|fav|harb|hon|lab|neighb|vap)our/g, "$1or"],
  [/(def|off|lic)enc/g, "$1ens"],
  [/(cen|me|spec)tre/g, "$1ter"],
  [/(\w{3}[iy])s(e|ing|ation)/g, "$1z$2"],
  [/(\w{2}[ae]l)l(ed|ing|er)/g, "$1$2"],
  [/(ter|ver)d\b/g, "$1ed"],
  [/grey/g, "gray"],
];
const american = (text) => AMERICAN.reduce((said, [british, instead]) => said.replace(british, instead), text);
const IN_FULL = { AC: "armour class", DC: "difficulty class", HP: "hit points" };
const spellings = (text) => [text, american(text)];

function wordsOf(rule) {
  const text = `${rule.id} ${rule.closest("section").firstElementChild.textContent} ${rule.textContent}`;
  return spellings(plain(text.replace(/\b(AC|DC|HP)\b/g, (short) => `${short} ${IN_FULL[short]}`))).join(" ");
}

const rules = [...document.querySelectorAll("article[data-rule]")].map((rule) => ({ slug: rule.id, text: wordsOf(rule) }));

search.addEventListener("input", () => {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  const holds = (text, word) => spellings(word).some((spelling) => text.includes(spelling));
  const found = rules.filter(({ text }) => words.every((word) => holds(text, word))).map(({ slug }) => slug);
  for (const rule of document.querySelectorAll("[data-rule]")) rule.hidden = !found.includes(rule.dataset.rule);
  for (const chapter of document.querySelectorAll("[data-chapter]")) {
    chapter.hidden = !chapter.querySelector("[data-rule]:not([hidden])");
  }
  const count = found.length ? `${found.length} of ${rules.length} rules` : "No rule has those words";
  document.getElementById("rules-found").textContent = words.length ? count : "";
  scrollTo(0, 0);
});
