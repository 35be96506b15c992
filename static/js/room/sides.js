// The top bar and the left column: numbers to type over, one-press commands, and the turn's cue.

import { send, setFocus } from "./socket.js";

const title = document.title;
const turns = document.getElementById("turns");
let turn;

document.addEventListener("change", async ({ target: field }) => {
  if (!field.matches("input[data-command]")) return;
  await send({ ...JSON.parse(field.dataset.command), [field.name || "value"]: field.value });
  field.value = field.defaultValue; // what "+5" came to
  if (field === document.activeElement) field.select();
});

document.addEventListener("focusin", ({ target: field }) => {
  if (!field.matches("input[data-command]")) return;
  field.select();
  // The GM's card follows the turn, but mustn't change under their hands.
  const card = field.closest(".own");
  if (card) setFocus({ ship: card.id.replace("card-", "") });
});

// While it has the caret, a field doesn't follow the battle.
document.addEventListener("focusout", ({ target: field }) => {
  if (field.matches("input[data-command]")) field.value = field.defaultValue;
});

function cue() {
  const now = turns.querySelector(".is-now");
  const yours = Boolean(now?.matches(".is-yours"));
  if (turn === `${now?.id} ${yours}`) return;
  turn = `${now?.id} ${yours}`;
  document.title = yours ? `● Your turn · ${title}` : title;
  document.getElementById("cue").textContent = yours ? "It is your turn." : "";
  now?.parentElement.scrollTo({ left: now.offsetLeft - 40 });
}

document.addEventListener("room:changed", cue);
cue();

// On a phone, pressing the open tab or the sheet's grip folds the sheet away, to leave the board.
const tabs = document.querySelector(".tabs");
let openTab = tabs.querySelector(":checked");
tabs.addEventListener("click", ({ target }) => {
  if (!target.matches("input")) return;
  document.body.classList.toggle("is-folded", target === openTab && !document.body.matches(".is-folded"));
  openTab = target;
});
for (const sheet of document.querySelectorAll(".side")) {
  sheet.addEventListener("click", ({ target, offsetY }) => target === sheet && offsetY < 16 && openTab.click());
}
