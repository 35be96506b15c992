// The menu for whatever is under a long press or a right click. The server lists what it offers.

import { send } from "../socket.js";
import { camera, idOf, map, pointer } from "./map.js";

const menu = document.getElementById("piece-menu");
const shut = () => menu.togglePopover(false);

export async function openMenu({ clientX, clientY }, elements) {
  const element = elements.find((each) => !each.matches(".doorway"));
  const at = pointer(camera.point({ clientX, clientY }), idOf(element));
  const { data } = await send({ op: "piece-menu", at }, { quiet: true });
  if (!data?.html) return;
  menu.innerHTML = data.html;
  htmx.process(menu);
  menu.togglePopover(true);
  const { width, height } = menu.getBoundingClientRect();
  const place = (wanted, length, room) => `${Math.max(8, Math.min(wanted, room - length - 8))}px`;
  menu.style.left = place(clientX + 12, width, innerWidth);
  menu.style.top = place(clientY + 12, height, innerHeight);
  menu.querySelector("button, a")?.focus();
}

// It is shut by hand, since the release of the press that opened it would dismiss it.
document.addEventListener("pointerdown", ({ target }) => menu.contains(target) || shut());
menu.addEventListener("click", ({ target }) => target.closest("button, a") && shut());
menu.addEventListener("keydown", (event) => {
  const items = [...menu.querySelectorAll("button, a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
  else if (event.key === "Escape" || event.key === "Tab") {
    shut();
    map.focus();
  } else return;
  event.preventDefault();
});
