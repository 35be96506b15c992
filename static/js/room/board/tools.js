// The toolbar. A tool says what a tap and a drag do; a layer is on or off; a job is done at once.

import { focus, send, setFocus } from "../socket.js";
import { latest } from "./latest.js";
import { board, camera, elementOf, fit, hint, idOf, pointer, reins, under } from "./map.js";
import { closeIn, pick, selection, tap } from "./picks.js";

const toolbar = board.querySelector(".tools");
const stream = latest();
let pinned; // the first end of a ruler that is laid by two taps

const end = (point, element) => pointer(point, idOf(element));
const aim = (point, element) => stream({ op: "pick", at: end(point, element), aim: true });
const measure = (start, to) => stream({ op: "ruler", ends: start ? [start, to] : [] });

export const TOOLS = {
  select: { tap },
  aim: {
    words: "Tap or drag to aim.",
    tap: aim,
    drag() {
      const move = (point, event) => aim(point, under(event)[0]);
      return { move, end: move };
    },
  },
  ruler: {
    words: "Drag, or tap each end. Everyone sees it.",
    tap(point, element) {
      measure(pinned ?? end(point, element), end(point, element));
      pinned = pinned ? null : end(point, element);
    },
    drag(start, element) {
      const move = (point, event) => measure(end(start, element), end(point, under(event)[0]));
      return { move, end: move, cancel: measure };
    },
  },
  ping: {
    words: "Tap to show everyone a spot.",
    tap(point, element) {
      send({ op: "ping", at: end(point, element) }, { quiet: true });
      choose("select");
    },
    drag: () => null,
  },
};

const JOBS = {
  list: () => send({ op: "roll-call" }),
  find() {
    const id = reins().own[0] ?? selection()[0];
    if (!id) return fit();
    pick(id);
    closeIn(elementOf(id));
  },
  more(button) {
    button.ariaExpanded = toolbar.classList.toggle("is-open");
  },
};

export const tool = () => TOOLS[board.dataset.tool];

export function choose(name) {
  if (board.dataset.tool === "ruler") measure((pinned = null));
  board.dataset.tool = name;
  for (const button of toolbar.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === name;
  hint(tool().words);
}

async function toggle(layer, on) {
  await setFocus({ [layer]: on });
  const rings = document.getElementById("shading").querySelector(".rings");
  if (layer === "rings" && rings?.childElementCount) camera.fit(rings.getBBox(), { most: camera.zoom });
}

toolbar.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { tool, layer, job } = button?.dataset ?? {};
  if (tool) choose(tool);
  if (layer) toggle(layer, button.ariaPressed !== "true");
  if (job) JOBS[job](button);
});

document.addEventListener("room:focus", () => {
  for (const button of toolbar.querySelectorAll("[data-layer]")) button.ariaPressed = focus[button.dataset.layer];
});
