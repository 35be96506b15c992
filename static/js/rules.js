// Narrows the rules reference to the rules that hold every word typed.

const search = document.getElementById("rule-search");
const plain = (text) => text.toLowerCase().replace(/['’,]/g, "");
const rules = [...document.querySelectorAll("article[data-rule]")].map((rule) => ({
  slug: rule.id,
  text: plain(`${rule.id} ${rule.closest("section").firstElementChild.textContent} ${rule.textContent}`),
}));

search.addEventListener("input", () => {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  const found = rules.filter(({ text }) => words.every((word) => text.includes(word))).map(({ slug }) => slug);
  for (const rule of document.querySelectorAll("[data-rule]")) rule.hidden = !found.includes(rule.dataset.rule);
  for (const chapter of document.querySelectorAll("[data-chapter]")) {
    chapter.hidden = !chapter.querySelector("[data-rule]:not([hidden])");
  }
  const count = found.length ? `${found.length} of ${rules.length} rules` : "No rule has those words";
  document.getElementById("rules-found").textContent = words.length ? count : "";
  scrollTo(0, 0);
});
