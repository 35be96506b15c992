// The station in hand. It follows the pointer at once, and the server says if it fits and its cost.

import { UNIT } from "./grid.js";
import { command, state, subject, swap } from "./server.js";
import { keel, mirroring } from "./switches.js";

const layer = document.getElementById("ghosts");
const figures = layer.querySelectorAll(".ghost");
let held = null; // {piece, point, edit, about}
let turns = 0;
let asking = false;
let answered = "";

// `piece` is the dataset of a palette entry or, with `station`, of one aboard.
export function showGhost(piece, point) {
  const side = Number(piece.side);
  const [x, y] = [Math.round(point.x - side / 2), Math.round(point.y - side / 2)];
  const twinY = keel() - y - side;
  const apart = Math.abs(twinY - y) >= side;
  const outward = "aims" in piece && apart ? (y < twinY ? 3 : 1) : 0;
  const facing = (Number(piece.facing ?? outward) + turns) % 4;
  const at = [[x, y, facing]];
  const twin = [x, twinY, (4 - facing) % 4];
  if (mirroring() && apart && "aims" in piece) at.push(twin);
  const edit = piece.station
    ? { op: "move", station: piece.station, to: [x, y], turns: turns % 4 }
    : { op: "place", piece: piece.piece, at };
  held = { piece, point, edit, about: subject() };

  const shown = piece.art === "fins" ? [at[0], twin] : at;
  figures.forEach((figure, i) => draw(figure, piece.art, side, shown[i]));
  layer.querySelector(".verdict").setAttribute("transform", `translate(${(x + side / 2) * UNIT} ${y * UNIT})`);
  document.body.classList.add("is-placing");
  ask();
}

function draw(figure, art, side, at) {
  figure.toggleAttribute("hidden", !at);
  if (!at) return;
  const [x, y, facing] = at;
  const flip = 2 * y + side > keel() ? -0.94 : 0.94;
  const pose = art === "fins" ? `scale(.94 ${flip}) translate(-38 40)` : `rotate(${facing * 90})`;
  figure.setAttribute("transform", `translate(${(x + side / 2) * UNIT} ${(y + side / 2) * UNIT})`);
  figure.querySelector("rect").setAttribute("transform", `scale(${side})`);
  figure.querySelector("use").setAttribute("href", `#${art}`);
  figure.querySelector("use").setAttribute("transform", pose);
}

// One question at a time, and then only about wherever the pointer has got to.
async function ask() {
  if (asking || !held) return;
  const query = `${state().view}&revision=${state().revision}&command=${encodeURIComponent(JSON.stringify(held.edit))}`;
  if (query === answered) return;
  asking = true;
  const response = await fetch(`${document.body.dataset.ghost}?${query}`).catch(() => null);
  if (response?.ok) await swap(await response.text());
  [asking, answered] = [false, query];
  ask();
}

export function hideGhost() {
  held = null;
  document.body.classList.remove("is-placing");
}

export function turnGhost() {
  if (!held) return false;
  turns += 1;
  showGhost(held.piece, held.point);
  return true;
}

export function straighten() {
  turns = 0;
}

export async function dropGhost() {
  const dropped = held;
  if (dropped) await command(dropped.edit, dropped.about);
  if (held === dropped) hideGhost();
}
