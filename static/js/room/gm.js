// The GM's drawers: opening them, picking their targets, and placing a newcomer with a tap.

import { board, elementOf, pointer } from "./board/map.js";
import { reveal, selection, tap } from "./board/picks.js";
import { TOOLS, choose } from "./board/tools.js";
import { focus, send, setFocus } from "./socket.js";

const slot = document.getElementById("drawer");
const newcomer = () => slot.querySelector(".newcomer:has([name=source]:checked)");
let opener;

TOOLS.place = { words: "Tap where it arrives.", tap: (point) => add(pointer(point)), drag: () => null };
TOOLS.several = { words: "Tap each target.", tap: (point, element) => tap(point, element, true), drag: () => null };

async function open(drawer, picks) {
  if (!focus.drawer) opener = document.activeElement;
  await setFocus({ drawer, ...picks });
  if (!drawer) return opener?.focus({ preventScroll: true });
  const tab = document.getElementById("tab-console");
  if (!tab.checked || document.body.matches(".is-folded")) tab.click();
  // On a touch screen, a field with the caret would bring up a keyboard over the board.
  const field = matchMedia("(pointer: fine)").matches && slot.querySelector("form:not(#quick-effect) input:not([type=radio])");
  (field || slot.querySelector("[aria-pressed=true]"))?.focus({ preventScroll: true });
  if (field) field.select();
}

async function add(at) {
  const form = slot.querySelector(".newcomer");
  const { q, ...fields } = Object.fromEntries(new FormData(form));
  const { data } = await send({ op: "add", ...fields, at });
  if (!data) return;
  const first = data.ids.length && elementOf(data.ids[0]);
  const ship = first && first.matches(".ship") ? data.ids[0] : focus.ship;
  // Asteroids come in fields, so their drawer stays open.
  if (fields.source !== "body") await setFocus({ drawer: "", selected: data.ids, ship });
  if (first) reveal(first);
}

/** What a tap on the board does follows what the drawer is waiting for. */
function follow() {
  const wanted = newcomer() ? "place" : slot.querySelector("#pick-several:checked") ? "several" : "select";
  const ours = ["place", "several"].includes(board.dataset.tool);
  if (wanted !== board.dataset.tool && (ours || wanted !== "select")) choose(wanted);
}

function addTargets(picker) {
  const ids = picker.value.split(" ").filter(Boolean);
  const [ship, station] = (ids[0] ?? "").split(".");
  picker.value = "";
  setFocus(station ? { target: ids[0], selected: [ship] } : { target: "", selected: [...new Set([...selection(), ...ids])] });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { drawer, select, aim = "", unselect, actFor } = button?.dataset ?? {};
  if (drawer !== undefined) {
    button.closest("[popover]")?.togglePopover(false);
    open(drawer, select && { selected: JSON.parse(select), target: aim });
  }
  if (unselect !== undefined) setFocus({ selected: selection().filter((id) => unselect && id !== unselect.split(".")[0]) });
  if (actFor) setFocus({ actor: actFor, action: "", selected: [actFor] });
});

slot.addEventListener("change", ({ target }) => (target.id === "picker" ? addTargets(target) : follow()));
slot.addEventListener("submit", (event) => {
  if (!event.target.matches(".newcomer")) return;
  event.preventDefault();
  const found = event.target.querySelector("[hx-morph-skip-children] :enabled");
  if (newcomer() || !found || !document.activeElement.matches("[type=search]")) add();
  else found.click(); // Enter in the search takes the first that it found
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && focus.drawer && (slot.contains(target) || newcomer())) open("");
}, true);
document.addEventListener("room:focus", follow);
