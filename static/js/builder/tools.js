// What a press on the board does with the tool in hand. Points here are in squares.

import { dropGhost, hideGhost, showGhost, straighten } from "./ghost.js";
import { squareAt, UNIT } from "./grid.js";
import { command, look, subject, view } from "./server.js";
import { showReach, stroke } from "./strokes.js";
import { pickUp, tool } from "./switches.js";

const BARRIERS = ".wall, .wall-cap, .wall-shadow, .doorway";

function under({ clientX, clientY }, selector) {
  return document.elementsFromPoint(clientX, clientY).map((e) => e.closest(selector)).find(Boolean);
}

function isBare(point) {
  const [x, y] = squareAt(point).map((n) => (n + 0.5) * UNIT);
  return !document.getElementById("things").isPointInFill(new DOMPoint(x, y));
}

function brush(point, event) {
  const { value, dataset } = tool();
  if (value === "erase" && under(event, BARRIERS)) return ["edges", { op: "build" }, value];
  if (value === "erase") return ["squares", { op: "erase", hull: isBare(point) }, value];
  return dataset.paints && [dataset.paints, JSON.parse(dataset.edit), value];
}

export function claim(point, event) {
  const { value, dataset } = tool();
  if (dataset.paints) return stroke(...brush(point, event), point, event);
  if (dataset.piece) return placing(dataset, point);
  if (value === "art") return slidingArt(point);
  const handle = value === "select" && under(event, ".handle");
  return handle ? moving({ ...handle.dataset }, point) : null;
}

export function tap(point) {
  const [name, square] = [tool().value, `${squareAt(point)}`];
  if (name === "label") writeLabel(squareAt(point));
  else if (name === "cover") look({ cover: square });
  else if (view().get("drawer") === "station") look({ drawer: "", about: "" });
}

async function writeLabel(square) {
  const { offset } = subject();
  await look({ drawer: "label", about: `${square.map((n, axis) => n - offset[axis])}` });
  document.querySelector(".drawer input")?.select();
}

export function hover(point, event) {
  const { value, dataset } = tool();
  if (dataset.piece) showGhost(dataset, point);
  else if (dataset.paints) showReach(brush(point, event)[0], point);
  else if (value === "label" || value === "cover") showReach("squares", point);
}

export function leave() {
  hideGhost();
  showReach();
}

function placing(piece, start) {
  showGhost(piece, start);
  return {
    move: (point) => showGhost(piece, point),
    cancel: hideGhost,
    end() {
      dropGhost();
      if (!("aims" in piece)) pickUp("select"); // a ship wants one of each, but many weapons
    },
  };
}

function moving(station, start) {
  const middle = (axis, point) => Number(station[axis]) + station.side / 2 + point[axis] - start[axis];
  let moved = false;
  straighten();
  return {
    move(point) {
      moved ||= Math.hypot(point.x - start.x, point.y - start.y) >= 0.5;
      if (moved) showGhost(station, { x: middle("x", point), y: middle("y", point) });
    },
    cancel: hideGhost,
    end: () => (moved ? dropGhost() : look({ drawer: "station", about: station.station })),
  };
}

function slidingArt(start) {
  const pictures = document.querySelectorAll("#plan image");
  const slide = (right, down) => {
    for (const picture of pictures) picture.style.translate = `${right * 20}px ${down * 20}px`;
  };
  return {
    move: ({ x, y }) => slide(x - start.x, y - start.y),
    cancel: () => slide(0, 0),
    async end({ x, y }) {
      await command({ op: "slideart", right: x - start.x, down: y - start.y });
      slide(0, 0);
    },
  };
}
