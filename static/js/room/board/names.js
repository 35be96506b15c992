// Puts names, and the stairs' buttons, wherever they hide least. Only the browser knows their sizes.

import { board, camera, elementOf, map, reins } from "./map.js";

const REST_MS = 150;
const SIDES = [[0, -1], [0, 1], [-1, 0], [1, 0], [-0.7, -1], [0.7, -1], [-0.7, 1], [0.7, 1]];
const COSTS = { ".plate": 2, ".token-face": 8, ".badge": 8, "#aim .tag": 8 }; // of hiding a pixel
const EDGE = 6; // pixels kept clear between a ship's name and the board's edge or a control
let timer;

const shared = (low, high, otherLow, otherHigh) => Math.max(0, Math.min(high, otherHigh) - Math.max(low, otherLow));
const overlap = (a, b) => shared(a.left, a.right, b.left, b.right) * shared(a.top, a.bottom, b.top, b.bottom);

function seen(selector) {
  const view = map.getBoundingClientRect();
  return [...camera.world.querySelectorAll(selector)]
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => overlap(box, view));
}

const grown = ({ x, y, width, height }, by) => new DOMRect(x - by, y - by, width + 2 * by, height + 2 * by);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

// The buttons go to the foot of the board if they would cover the token that stands on the stairs.
function placeClimbs() {
  const [stack, climbs] = ["#decks", ".climbs"].map((selector) => board.querySelector(selector));
  stack.classList.remove("is-over-token");
  const token = climbs && elementOf(reins().mover)?.querySelector(".token-halo");
  const covers = token && overlap(grown(token.getBoundingClientRect(), 24), climbs.getBoundingClientRect());
  stack.classList.toggle("is-over-token", Boolean(covers));
}

// A label at the board's edge, or under a control, slides into the open.
function keepLabelsWhole() {
  const view = grown(map.getBoundingClientRect(), -EDGE);
  const controls = [...board.querySelectorAll(".hud:is(.tools, .zoom, .vitals), .hud-stack > *")]
    .map((control) => control.getBoundingClientRect())
    .filter(({ width }) => width)
    .map((box) => grown(box, EDGE));
  const pins = [...map.querySelectorAll(".board-label > .pin")];
  for (const pin of pins) pin.removeAttribute("transform");
  for (const [pin, box] of pins.map((pin) => [pin, pin.getBoundingClientRect()])) {
    if (!overlap(grown(box, box.height), view)) continue;
    const moved = DOMRect.fromRect(box);
    moved.x = clamp(box.x, view.left, view.right - box.width);
    moved.y = clamp(box.y, view.top, view.bottom - box.height);
    for (const control of controls) {
      const high = control.top - view.top < view.bottom - control.bottom;
      if (overlap(moved, control)) moved.y = high ? control.bottom : control.top - box.height;
    }
    pin.setAttribute("transform", `translate(${moved.x - box.x} ${moved.y - box.y})`);
  }
}

// Ships' labels come first, then rings'. Any that would be written over an earlier one gives way.
function thinLabels() {
  const kept = [];
  for (const { element, box } of [...seen(".board-label"), ...seen(".ring-label")]) {
    const crowded = kept.some((other) => overlap(box, other) > box.width * box.height * 0.1);
    element.classList.toggle("is-crowded-out", crowded);
    if (!crowded) kept.push(box);
  }
}

function arrange() {
  map.style.setProperty("--settled-pin", 1 / camera.zoom);
  placeClimbs();
  keepLabelsWhole();
  thinLabels();
  const names = map.matches(".far") ? [] : seen(".token-name");
  if (!names.length) return;
  const taken = Object.entries(COSTS).flatMap(([selector, cost]) => seen(selector).map(({ box }) => ({ box, cost })));
  const view = map.getBoundingClientRect();
  const places = names.map(({ element, box: { width, height } }) => {
    const token = element.parentElement.querySelector(".token-halo").getBoundingClientRect();
    const [x, y] = [token.left + token.width / 2, token.top + token.height / 2];
    const options = [0, height * 0.8].flatMap((gap) =>
      SIDES.map(([right, down]) => {
        const dx = right * ((token.width + width) / 2 + gap);
        const dy = down * ((token.height + height) / 2 + gap);
        const box = new DOMRect(x + dx - width / 2, y + dy - height / 2, width, height);
        const cutOff = width * height - overlap(box, view);
        const hidden = taken.reduce((sum, other) => sum + overlap(box, other.box) * other.cost, 0);
        const cost = hidden + cutOff * 20 + gap * 30 + Math.abs(dx);
        return { element, dx, dy, box, cost };
      }),
    );
    const best = options.reduce((one, other) => (other.cost < one.cost ? other : one));
    taken.push({ box: best.box, cost: 12 });
    return best;
  });
  for (const { element, dx, dy } of places) {
    element.setAttribute("transform", `translate(${dx / camera.zoom} ${dy / camera.zoom})`);
  }
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(arrange, REST_MS);
}

for (const event of ["camera", "transitionend"]) map.addEventListener(event, soon);
for (const event of ["room:changed", "room:refreshed", "change"]) document.addEventListener(event, soon);
arrange();
