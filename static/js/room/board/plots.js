// Moving pieces: the server draws what a drop would do, and names the command that does it.

import { showRefusal } from "../notices.js";
import { send } from "../socket.js";
import { latest } from "./latest.js";
import { hint, map, pointer } from "./map.js";

const layer = document.getElementById("plot");

export function show({ picture = "", words = "" } = {}) {
  layer.innerHTML = picture;
  map.classList.toggle("has-plot", Boolean(layer.querySelector(".ship-ghost, .goal")));
  hint(words);
}

export const plotting = (pieces, point, by_handle = false) => ({ op: "plot", pieces, to: pointer(point), by_handle });

/** A drag of some pieces. `offset` leads from the pointer to the middle of the first. */
export function dragging(pieces, { offset = { x: 0, y: 0 }, byHandle = false } = {}) {
  let held = true;
  const ask = latest(({ data }) => held && data && show(data));
  const message = ({ x, y }) => plotting(pieces, { x: x + offset.x, y: y + offset.y }, byHandle);
  return {
    move: (point) => ask(message(point)),
    async end(point) {
      held = false;
      const { data } = await send(message(point));
      if (data?.warning) showRefusal(data.warning, "Move anyway", () => send(data.action));
      else if (data?.action) await send(data.action);
      show();
    },
    cancel() {
      held = false;
      show();
    },
  };
}
