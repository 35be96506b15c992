// The map, its camera, and how to find things on it.

import { Camera } from "../../camera.js";

const FINGER = 14; // pixels round a touch in which something small still counts as under it
const NAMES = 0.75; // the zoom below which tokens' names would hide the deck
const NOTES = 0.07; // and below which a ship's note and handle would hide the ship
const ROOMY = 1.25; // how much larger the battle must be able to show, for the board to close in

export const map = document.getElementById("map");
export const board = map.parentElement;
export const camera = new Camera(map, { home, least: 0.002 });
export const isGm = document.body.matches(".as-gm");

/** The deck on show, by ship. One that isn't here is seen from above. */
export const decks = {};

/** From the server: `own` creatures, those who can be `sent`, ships in `helms`, and the `mover`. */
export const reins = () => JSON.parse(document.querySelector("#reins data").value);

/** Says what a gesture would do, on the board and to a screen reader. */
export function hint(words = "") {
  const line = document.getElementById("hint");
  if (line.textContent !== words) line.textContent = words;
}

function home() {
  const [x, y, right, bottom] = map.querySelector("[data-extent]").dataset.extent.split(" ").map(Number);
  // A phone can't spare the camera's margin, and a desktop needs more, to clear the controls.
  const [top, foot] = (map.clientWidth < 500 ? [0.05, -0.03] : [-0.03, 0.05]).map((share) => share * (bottom - y));
  return { x, y: y + top, width: right - x, height: bottom - y - top + foot };
}

/** The element that draws a target or a body. */
export function elementOf(id) {
  const [piece, station] = id.split(".");
  const names = station ? [`art-${piece}-${station}`] : ["token", "hull", "body"].map((kind) => `${kind}-${piece}`);
  return names.map((name) => document.getElementById(name)).find(Boolean);
}

/** The middle of what draws a target, on the board. From afar, those aboard are their ship. */
export function middleOf(element) {
  const ship = element.closest("[data-ship]")?.dataset.ship;
  if (element.matches(".station")) {
    element = element.querySelector(".fins") ?? element.querySelector(".plate").parentElement;
  }
  // From the attributes, since a hidden element has no box and a gliding one hasn't arrived.
  let matrix = new DOMMatrix();
  for (let at = element; at !== camera.world; at = at.parentElement) {
    for (const step of [...at.transform.baseVal].reverse()) matrix = DOMMatrix.fromMatrix(step.matrix).multiply(matrix);
  }
  return { x: matrix.e, y: matrix.f, ship };
}

export function onScreen({ x, y }) {
  const { left, top, width, height } = map.getBoundingClientRect();
  return {
    clientX: left + width / 2 + (x - camera.x) * camera.zoom,
    clientY: top + height / 2 + (y - camera.y) * camera.zoom,
  };
}

/** Pans to a point, unless it is well in view already. */
export function keepInView({ x, y }) {
  const out = (offset, length) => Math.abs(offset) * camera.zoom > length * 0.42;
  if (out(x - camera.x, camera.size.width) || out(y - camera.y, camera.size.height)) camera.look(x, y);
}

/** What is drawn under a pointer, nearest first. A finger also takes in what is round it. */
export function under({ clientX, clientY, pointerType }) {
  const at = (dx, dy) => {
    const stack = document.elementsFromPoint(clientX + dx, clientY + dy);
    const deck = stack.findIndex((element) => element.matches(".hull-side"));
    return deck < 0 ? stack : stack.slice(0, deck + 1); // a deck hides what is beneath it
  };
  const around = [];
  for (const reach of pointerType === "touch" ? [FINGER / 2, FINGER] : []) {
    for (let turn = 0; turn < 8; turn++) {
      around.push(...at(reach * Math.cos((turn * Math.PI) / 4), reach * Math.sin((turn * Math.PI) / 4)));
    }
  }
  const exact = at(0, 0);
  const first = (elements, selector) => elements.map((each) => each.closest(selector)).find(Boolean);
  const onFace = first(exact, ".token:not(.is-dead) .token-face")?.closest(".token");
  const small = [".doorway", ".token:not(.is-dead)", ".station", ".token"];
  const found = [
    first(exact, "[data-handle]"),
    first(exact, ".door-edge")?.parentElement,
    onFace,
    ...[exact, around].flatMap((elements) => small.map((selector) => first(elements, selector))),
    first([...exact, ...around], "#hulls .ship, .body"),
  ];
  return found.filter(Boolean);
}

/** The id of the target or body that an element draws. */
export function idOf(element) {
  const ship = element?.closest("[data-ship]")?.dataset.ship;
  const { piece, station, handle } = element?.dataset ?? {};
  return piece ?? handle ?? (station ? `${ship}.${station}` : (ship ?? ""));
}

/** A point as the server reads it. */
export const pointer = ({ x, y }, on = "") => ({ x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10, on, decks });

// Until its reader pans or zooms, the board keeps the whole battle in view.
let fitted;
const pose = () => `${camera.x} ${camera.y} ${camera.zoom}`;

export function fit() {
  camera.fit(home());
  fitted = pose();
}

// A little slack either way, so that the board doesn't shift with every move.
function isIllFitting() {
  const { x, y, width, height } = home();
  if (camera.zoomToFit({ width, height }) > camera.zoom * ROOMY) return true;
  const out = (low, length, middle, room) => (Math.abs(low + length / 2 - middle) + length / 2) * camera.zoom > room * 0.6;
  return out(x, width, camera.x, camera.size.width) || out(y, height, camera.y, camera.size.height);
}

new ResizeObserver(() => fitted === pose() && fit()).observe(map);
const follow = () => fitted === pose() && !map.matches(":active") && isIllFitting() && fit();
for (const event of ["room:changed", "room:refreshed"]) document.addEventListener(event, follow);
map.addEventListener("keydown", ({ key, defaultPrevented }) => key === "0" && defaultPrevented && fit());
board.querySelector("[data-camera=fit]").addEventListener("click", fit);
map.addEventListener("camera", () => {
  map.classList.toggle("is-small", camera.zoom < NAMES);
  map.classList.toggle("is-tiny", camera.zoom < NOTES);
});
fit();
