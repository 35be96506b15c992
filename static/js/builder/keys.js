// Shortcuts, and a cursor that lets the keyboard do all that the pointer can.

import { turnGhost } from "./ghost.js";
import { UNIT } from "./grid.js";
import { look, view } from "./server.js";
import { pickUp, tool } from "./switches.js";
import { claim, hover, tap } from "./tools.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";

const press = (key) => document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.click();

export function shortcut(event) {
  const key = event.key.toLowerCase();
  if (event.defaultPrevented || event.altKey) return;
  if (key === "escape") {
    if (view().get("drawer")) look({ drawer: "", about: "" });
    return pickUp("select");
  }
  if (event.target.matches(TYPING)) return;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    press(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (key !== "r" || !turnGhost()) {
    press(key === "backspace" ? "delete" : key);
  }
}

// Arrows move the cursor, Enter taps, and Space starts and ends a drag.
export function cursorKeys(camera, mark) {
  let at = null;
  let drag = null;

  function asPointer({ shiftKey }) {
    const { x, y } = new DOMPoint(at.x * UNIT, at.y * UNIT).matrixTransform(camera.world.getScreenCTM());
    return { clientX: x, clientY: y, shiftKey };
  }

  function step([right, down], event) {
    const onEdges = tool().dataset.paints === "edges" || tool().value === "erase";
    const along = (from, way) => (onEdges ? from + way / 2 : Math.floor(from) + way + 0.5);
    at = { x: along(at.x, right), y: along(at.y, down) };
    const { clientX, clientY } = asPointer(event);
    const { left, top, right: end, bottom } = camera.svg.getBoundingClientRect();
    const inView = clientX > left + 40 && clientX < end - 40 && clientY > top + 60 && clientY < bottom - 60;
    if (!inView) camera.look(at.x * UNIT, at.y * UNIT);
    if (drag) drag.move(at, asPointer(event));
    else hover(at, asPointer(event));
  }

  function use(event) {
    const starting = !drag;
    if (starting) drag = claim(at, asPointer(event));
    if (!drag) return tap(at);
    if (starting && event.key === " ") return;
    drag.end(at);
    drag = null;
  }

  function abandon() {
    drag.cancel();
    drag = null;
  }

  return (event) => {
    at ??= { x: Math.floor(camera.x / UNIT) + 0.5, y: Math.floor(camera.y / UNIT) + 0.5 };
    if (event.key in ARROWS) step(ARROWS[event.key], event);
    else if (event.key === "Enter" || event.key === " ") use(event);
    else if (event.key === "Escape" && drag) abandon();
    else return;
    mark.setAttribute("transform", `translate(${at.x * UNIT} ${at.y * UNIT})`);
    event.preventDefault();
  };
}
