// To Your Stations: drag someone to a station, or press them and then it.

import { give } from "./console.js";
import { focus } from "./socket.js";

const slot = document.getElementById("console");
let dragged;

async function order(hand, berth) {
  await give({ [`orders.${hand}`]: berth.dataset.berth, moving: "" });
  document.getElementById(`hand-${hand}`)?.focus();
}

slot?.addEventListener("click", ({ target }) => {
  const hand = target.closest("[data-hand]")?.dataset.hand;
  const berth = target.closest("[data-berth]");
  const moving = focus.inputs?.moving;
  if (hand) give({ moving: hand === moving ? "" : hand });
  else if (berth && moving) order(moving, berth);
});

slot?.addEventListener("dragstart", ({ target, dataTransfer }) => {
  dragged = target.dataset?.hand;
  if (dragged) dataTransfer.setData("text/plain", target.title);
});
slot?.addEventListener("dragend", () => (dragged = undefined));
slot?.addEventListener("dragover", (event) => dragged && event.target.closest("[data-berth]") && event.preventDefault());
slot?.addEventListener("drop", (event) => {
  const berth = event.target.closest("[data-berth]");
  if (!dragged || !berth) return;
  event.preventDefault();
  order(dragged, berth);
});
