// The board by keyboard. Arrows step the selected token or lead the selected ship; else they pan.

import { send, setFocus } from "../socket.js";
import { board, camera, elementOf, hint, isGm, keepInView, map, middleOf, onScreen, reins, under } from "./map.js";
import { openMenu } from "./menu.js";
import { pick, selection } from "./picks.js";
import { plotting, show } from "./plots.js";
import { choose, tool } from "./tools.js";

const SQUARE = 20;
const WAYS = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  Home: [-1, -1], PageUp: [1, -1], End: [-1, 1], PageDown: [1, 1],
};
let planned; // {id, point, action}: where the keys have led a piece that hasn't gone there yet
let queue = Promise.resolve();

function inHand() {
  const [id, ...others] = selection();
  const { own, helms } = reins();
  const mine = id && !others.length && (isGm || own.includes(id) || helms.includes(id));
  return mine && board.dataset.tool === "select" ? elementOf(id) : null;
}

// A legal, harmless step is taken at once. Any other stays as a plan, so keys can lead past a shipmate.
async function step([right, down]) {
  const [id] = selection();
  const element = inHand();
  if (!element) return;
  const isToken = element.matches(".token");
  const slanted = isToken && element.closest("[data-heading]")?.dataset.heading % 2;
  const stride = SQUARE * (slanted ? Math.SQRT2 / (right && down ? 2 : 1) : 1);
  const from = planned?.id === id ? planned.point : middleOf(element);
  const point = { x: from.x + right * stride, y: from.y + down * stride };
  const { data } = await send(plotting([id], point));
  if (!data) return;
  keepInView(point);
  planned = { id, point, action: data.action };
  if (isToken && data.legal && !data.warning && data.action?.to.ship === (middleOf(element).ship ?? "")) return go();
  show({ ...data, words: `${data.words} ${data.action ? "Enter moves; Escape cancels." : ""}` });
}

async function go() {
  const { action } = planned;
  planned = null;
  if (action) await send(action);
  show();
}

async function cycle(by) {
  const { data } = await send({ op: "next-target", by });
  if (!data) return;
  await pick(data.id);
  hint(data.words);
}

function enter() {
  if (planned) return go();
  const point = { x: camera.x, y: camera.y };
  tool().tap(point, under(onScreen(point))[0]);
}

function menu() {
  const element = selection()[0] && elementOf(selection()[0]);
  const where = onScreen(element ? middleOf(element) : camera);
  openMenu(where, element ? [element] : under(where));
}

function escape() {
  if (!planned && board.dataset.tool === "select") setFocus({ selected: [] });
  planned = null;
  show();
  choose("select");
}

const KEYS = { Enter: enter, " ": enter, Escape: escape, ".": menu, ContextMenu: menu, n: () => cycle(1), b: () => cycle(-1) };

// On the way down, so that this hears an arrow before the camera does.
board.addEventListener("keydown", (event) => {
  if (event.target !== map || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const button = [...board.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === key);
  if (key in WAYS && !event.shiftKey && inHand()) queue = queue.then(() => step(WAYS[key]));
  else if (key in KEYS) queue = queue.then(KEYS[key]);
  else if (button) button.click();
  else return;
  if (key !== "Escape") event.preventDefault();
}, true);

map.addEventListener("pointerdown", () => {
  if (planned) show();
  planned = null;
});
