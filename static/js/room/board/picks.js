// Picking things, on the board and from lists.

import { focus, send } from "../socket.js";
import { camera, elementOf, idOf, isGm, keepInView, middleOf, pointer } from "./map.js";
import { showDeckOf } from "./marks.js";

const DECK_ZOOM = 1.2;

export async function tap(point, element, add = false) {
  const at = pointer(point, idOf(element));
  if (!element?.matches(".doorway")) return send({ op: "pick", at, add });
  const { ship } = element.closest("[data-ship]").dataset;
  const { deck } = element.closest("[data-deck]").dataset;
  const { data } = await send({ op: "doorway", ship, deck, edge: element.dataset.door, at });
  if (data) await send(data.action);
}

/** Picks a target by its id, and brings it into view. */
export function pick(id, add = false) {
  const element = elementOf(id);
  if (!element) return;
  reveal(element);
  return tap(middleOf(element), element, add);
}

export function reveal(element) {
  showDeckOf(element);
  keepInView(middleOf(element));
}

export function closeIn(element) {
  const { x, y } = middleOf(element);
  camera.look(x, y, Math.max(camera.zoom, DECK_ZOOM));
}

export const selection = () => focus.selected ?? [];

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-pick]");
  if (!button) return;
  button.closest("dialog")?.close();
  const { pick: id, add } = button.dataset;
  const listed = !isGm && button.closest("#contacts"); // a player's own ship stands above the card
  await pick(id, add !== undefined);
  if (listed) document.getElementById(`card-${id}`)?.scrollIntoView({ block: "nearest" });
});
