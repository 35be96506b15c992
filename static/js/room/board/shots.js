// Shots fly across the board as the log tells of them.

import { elementOf, middleOf } from "./map.js";

const signals = document.getElementById("signals");
const still = matchMedia("(prefers-reduced-motion: reduce)");

document.addEventListener("room:shot", ({ detail: { from, to, hit } }) => {
  const ends = [from, to].map(elementOf);
  if (still.matches || !ends.every(Boolean)) return;
  const [start, end] = ends.map(middleOf);
  // A miss flies wide, and on past.
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const stop = hit ? end : { x: end.x + dx * 0.3 - dy * 0.07, y: end.y + dy * 0.3 + dx * 0.07 };
  signals.insertAdjacentHTML(
    "beforeend",
    `<g class="shot fleeting"><path class="bolt" pathLength="100" d="M${start.x} ${start.y}L${stop.x} ${stop.y}"/>
    ${hit ? `<g transform="translate(${end.x} ${end.y})"><g class="pin"><circle class="burst" r="34"/></g></g>` : ""}</g>`,
  );
});

// Shots and pings last as long as their own animation.
signals.addEventListener("animationend", ({ target }) => target.matches(".fleeting") && target.remove());
