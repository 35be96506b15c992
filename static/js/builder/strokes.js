// Painting. A stroke shows at once as wet paint, which goes when the server's drawing arrives.

import * as grid from "./grid.js";
import { command, driftSince, subject } from "./server.js";
import { boxing, keel, mirroring } from "./switches.js";

const SHEET = { x: 100, y: 60 };
const wet = document.getElementById("wet");
const hover = document.getElementById("hover");

const onSheet = ({ x, y }) => ({
  x: Math.min(Math.max(x, -SHEET.x), SHEET.x + 0.4),
  y: Math.min(Math.max(y, -SHEET.y), SHEET.y + 0.4),
});

function withMirror(cells, centre = keel()) {
  const images = mirroring() ? cells.map((cell) => grid.mirrored(cell, centre)) : [];
  return grid.unique([...cells, ...images]);
}

// `edit` is the command, less the "squares" or "edges" that `kind` names.
export function stroke(kind, edit, look, start, event) {
  const paint = wet.appendChild(document.createElementNS(wet.namespaceURI, "path"));
  paint.setAttribute("class", `wet wet-${kind} ${look}`);
  let [cells, trail, last] = [[], [], (start = onSheet(start))];
  // The whole stroke is counted on the sheet as it began, though the ship may move meanwhile.
  const [about, centre] = [subject(), keel()];
  const follow = () => paint.setAttribute("transform", `translate(${driftSince(about).map((n) => n * grid.UNIT)})`);

  function move({ x, y }, event) {
    const [right, down] = driftSince(about);
    const point = onSheet({ x: x - right, y: y - down });
    trail = grid.unique([...trail, ...grid.squaresAlong(last, point)]);
    last = point;
    if (kind === "edges") cells = grid.edgesBetween(start, point, boxing(event));
    else cells = boxing(event) ? grid.squaresWithin(start, point) : trail;
    cells = withMirror(cells, centre);
    paint.setAttribute("d", grid.pathOf(cells));
  }

  function dry() {
    document.body.removeEventListener("drawn", follow);
    paint.remove();
  }

  async function end() {
    if (cells.length) await command({ ...edit, [kind]: cells }, about);
    dry();
  }

  document.body.addEventListener("drawn", follow);
  showReach();
  move(start, event);
  return { move, end, cancel: dry };
}

// Outlines what a press would paint. With no arguments, outlines nothing.
export function showReach(kind, point) {
  const cells = kind ? [kind === "edges" ? grid.edgeAt(point) : grid.squareAt(point)] : [];
  hover.setAttribute("d", grid.pathOf(withMirror(cells)));
  hover.setAttribute("class", `reach reach-${kind}`);
}
