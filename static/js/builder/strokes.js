// Painting. A stroke shows at once as wet paint, which goes when the server's drawing arrives.

import * as grid from "./grid.js";
import { command, state } from "./server.js";
import { boxing, keel, mirroring } from "./switches.js";

const SHEET = { x: 100, y: 60 };
const wet = document.getElementById("wet");
const hover = document.getElementById("hover");

const onSheet = ({ x, y }) => ({
  x: Math.min(Math.max(x, -SHEET.x), SHEET.x + 0.4),
  y: Math.min(Math.max(y, -SHEET.y), SHEET.y + 0.4),
});

function withMirror(cells) {
  const images = mirroring() ? cells.map((cell) => grid.mirrored(cell, keel())) : [];
  return grid.unique([...cells, ...images]);
}

// `edit` is the command, less the "squares" or "edges" that `kind` names.
export function stroke(kind, edit, look, start, event) {
  const paint = wet.appendChild(document.createElementNS(wet.namespaceURI, "path"));
  paint.setAttribute("class", `wet wet-${kind} ${look}`);
  let [cells, trail, last] = [[], [], (start = onSheet(start))];

  function move(point, event) {
    point = onSheet(point);
    trail = grid.unique([...trail, ...grid.squaresAlong(last, point)]);
    last = point;
    if (kind === "edges") cells = withMirror(grid.edgesBetween(start, point, boxing(event)));
    else cells = withMirror(boxing(event) ? grid.squaresWithin(start, point) : trail);
    paint.setAttribute("d", grid.pathOf(cells));
  }

  async function end() {
    if (edit.op === "lay") await lay(cells);
    else if (cells.length) await command({ ...edit, [kind]: cells });
    paint.remove();
  }

  showReach();
  move(start, event);
  return { move, end, cancel: () => paint.remove() };
}

// The sheet grows to port and astern by moving the ship, and the camera follows so that she seems still.
async function lay(squares) {
  const [right, down] = [0, 1].map((axis) => Math.max(0, ...squares.map((square) => -square[axis])));
  const before = state().revision;
  await command({ op: "lay", squares, right, down });
  if (state().revision === before || "stale" in state()) return;
  document.body.dispatchEvent(new CustomEvent("grown", { detail: { right, down } }));
}

// Outlines what a press would paint. With no arguments, outlines nothing.
export function showReach(kind, point) {
  const cells = kind ? [kind === "edges" ? grid.edgeAt(point) : grid.squareAt(point)] : [];
  hover.setAttribute("d", grid.pathOf(withMirror(cells)));
  hover.setAttribute("class", `reach reach-${kind}`);
}
