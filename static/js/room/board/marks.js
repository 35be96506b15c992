// What only this page shows on the shared board: its own tokens, its picks, and the deck on show.

import { focus } from "../socket.js";
import { decks, elementOf, map, reins } from "./map.js";

const switcher = document.getElementById("decks");
let followed;

function showDeck(ship, deck) {
  if (ship) decks[ship] = Number(deck);
  paint();
}

export function showDeckOf(element) {
  const ship = element.closest("[data-ship]")?.dataset.ship;
  const views = element.closest("[data-views]")?.dataset.views.split(" ").map(Number);
  if (views && !views.includes(decks[ship] ?? 0)) showDeck(ship, Math.min(...views));
}

function mark(name, ids) {
  const wanted = new Set(ids.map(elementOf));
  for (const element of [...map.getElementsByClassName(name)]) if (!wanted.has(element)) element.classList.remove(name);
  for (const element of wanted) element?.classList.toggle(name, true);
}

function paint() {
  for (const ship of Object.keys(decks)) if (!elementOf(ship)) delete decks[ship];
  for (const { dataset } of map.querySelectorAll(".world > g [data-ship]")) {
    const deck = String(decks[dataset.ship] ?? 0);
    if (dataset.show !== deck) dataset.show = deck;
  }
  const choice = switcher.querySelector("fieldset");
  const radio = choice?.elements[decks[choice.dataset.decksOf] ?? 0];
  if (radio) radio.checked = true;
  mark("is-you", reins().own);
  mark("is-selected", focus.selected ?? []);
}

// The deck follows the mover when it changes deck, and not when it is only chosen.
function follow() {
  const { mover, ship, deck, own } = reins();
  const moved = followed ? followed.mover === mover && (followed.ship !== ship || followed.deck !== deck) : own.length;
  if (moved && followed && followed.ship !== ship) delete decks[followed.ship]; // seen from above again
  followed = { mover, ship, deck };
  if (moved && ship) showDeckOf(elementOf(mover));
  paint();
}

switcher.addEventListener("change", ({ target }) => showDeck(target.closest("fieldset").dataset.decksOf, target.value));
for (const event of ["room:changed", "room:refreshed", "room:focus"]) document.addEventListener(event, follow);
follow();
