// Joins the builder's parts to the page.

import { Camera } from "../camera.js";
import { saveTyping, showFields, typed } from "./fields.js";
import { straighten } from "./ghost.js";
import { UNIT } from "./grid.js";
import { cursorKeys, shortcut } from "./keys.js";
import { clearNotices } from "./notices.js";
import { changed, clicked, showCover, submitted } from "./panels.js";
import { driftSince, resume, state } from "./server.js";
import { pickUp, tool } from "./switches.js";
import { claim, hover, leave, tap } from "./tools.js";
import { followOthers } from "./updates.js";

const page = document.body;
const map = document.querySelector(".map");
const inSquares = ({ x, y }) => ({ x: x / UNIT, y: y / UNIT });

const camera = new Camera(map, {
  least: 0.16,
  home: () => JSON.parse(state().frame),
  tap: (point) => tap(inSquares(point)),
  claim(point, event) {
    const drag = claim(inSquares(point), event);
    return drag && {
      move: (point, event) => drag.move(inSquares(point), event),
      end: (point) => drag.end(inSquares(point)),
      cancel: drag.cancel,
    };
  },
});

// The rulers stay in view, clear of the controls, once the sheet's own edge has scrolled away.
function placeRulers() {
  const { left, top } = map.getBoundingClientRect();
  const clear = document.querySelector(".board-bar").getBoundingClientRect().bottom;
  const corner = camera.point({ clientX: left + 24, clientY: Math.max(top, clear) + 22 });
  map.querySelector(".axis.columns").setAttribute("transform", `translate(0 ${Math.max(corner.y, 0)})`);
  map.querySelector(".axis.rows").setAttribute("transform", `translate(${Math.max(corner.x, 0)} 0)`);
  map.classList.toggle("is-small", camera.zoom < 0.8);
}

// The sheet grows by moving the ship, and another editor may move her in mid-stroke. The camera
// goes along, unless moving her is what was asked for.
function keepShipStill({ before, fields }) {
  const [right, down] = driftSince(before);
  const asked = fields?.history || JSON.parse(fields?.command ?? "{}").op === "shift";
  if ((right || down) && !asked) camera.look(camera.x + right * UNIT, camera.y + down * UNIT);
}

function showTool() {
  if (!tool()) return pickUp("select");
  page.dataset.holding = tool().value;
  document.getElementById("hint").textContent = tool().dataset.hint;
}

map.addEventListener("camera", placeRulers);
map.addEventListener("pointermove", (event) => {
  if (!event.buttons) hover(inSquares(camera.point(event)), event);
});
map.addEventListener("pointerleave", (event) => event.pointerType === "touch" || leave());
map.addEventListener("keydown", cursorKeys(camera, map.querySelector(".cursor")), { capture: true });
document.addEventListener("keydown", shortcut);
page.addEventListener("click", (event) => clicked(event, camera));
page.addEventListener("submit", submitted);
page.addEventListener("change", (event) => {
  if (event.target.name !== "tool") return changed(event);
  leave();
  straighten();
  showTool();
});
page.addEventListener("input", typed);
page.addEventListener("editing", clearNotices);
page.addEventListener("drawn", ({ detail }) => {
  keepShipStill(detail);
  showFields();
  showCover();
  showTool();
});
addEventListener("pagehide", saveTyping);
placeRulers();
resume();
saveTyping();
showFields();
followOthers();
showTool();
