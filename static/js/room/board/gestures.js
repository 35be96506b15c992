// What a press on the board turns into: a tap, a drag, a long press, or a pan.

import { setFocus } from "../socket.js";
import { camera, idOf, isGm, map, middleOf, reins, under } from "./map.js";
import { openMenu } from "./menu.js";
import { closeIn, selection } from "./picks.js";
import { dragging, show } from "./plots.js";
import { tool } from "./tools.js";

const SLOP = 6; // pixels that a tap or a long press may wander
const LONG_PRESS_MS = 500;
const looking = document.body.matches(".is-looking, .as-spectator");
let press; // {event, timer, long}

const wandered = (from, to) => Math.hypot(from.clientX - to.clientX, from.clientY - to.clientY) > SLOP;

/** The drag that a press would start, if it is on something that this reader may move. */
function grab(point, event) {
  const { own, sent, helms } = reins();
  const found = under(event);
  const mine = found.find((each) => each.matches(".token") && (isGm || [...own, ...sent].includes(idOf(each))));
  const element = found[0]?.matches("[data-handle]") ? found[0] : (mine ?? found.at(-1));
  const id = idOf(element);
  const group = isGm && selection().includes(id) ? [id, ...selection().filter((other) => other !== id)] : [id];
  if (element?.matches("[data-handle]")) return dragging([id], { byHandle: true });
  if (mine) return dragging(group);
  if (isGm && event.shiftKey) return lasso(point);
  // Dragging a deck pans, unless its ship is selected and small enough to leave room for that.
  const carried = selection().includes(id) && (isGm || helms.includes(id));
  if (!carried || element.getBoundingClientRect().width > camera.size.width) return null;
  const middle = middleOf(element);
  return dragging(group, { offset: { x: middle.x - point.x, y: middle.y - point.y } });
}

function lasso(start) {
  const within = (value, a, b) => (value - a) * (value - b) <= 0;
  return {
    move: ({ x, y }) => show({ picture: `<path class="lasso" d="M${start.x} ${start.y}H${x}V${y}H${start.x}z"/>` }),
    cancel: show,
    end(end) {
      show();
      const caught = [...map.querySelectorAll(".token")].filter((token) => {
        const { x, y } = middleOf(token);
        return within(x, start.x, end.x) && within(y, start.y, end.y) && token.getBoundingClientRect().width;
      });
      setFocus({ selected: caught.map(idOf) });
    },
  };
}

function tapped(point, event) {
  if (!press?.long) tool().tap(point, under(event)[0], event.shiftKey);
}

// A drag starts only once the pointer has gone somewhere. Until then it may be a tap.
camera.claim = (point, event) => {
  const drag = looking ? null : tool().drag ? tool().drag(point, under(event)[0]) : grab(point, event);
  let started = false;
  return (
    drag && {
      move(to, moved) {
        started ||= wandered(event, moved) && !press?.long;
        if (started) drag.move(to, moved);
      },
      end: (to, released) => (started ? drag.end(to, released) : tapped(point, event)),
      cancel: () => started && drag.cancel?.(),
    }
  );
};
camera.tap = tapped;

map.addEventListener("pointerdown", (event) => {
  clearTimeout(press?.timer);
  press = { event };
  if (event.pointerType === "mouse" || !event.isPrimary) return;
  press.timer = setTimeout(() => {
    press.long = true;
    openMenu(event, under(event));
  }, LONG_PRESS_MS);
});
map.addEventListener("pointermove", (event) => press && wandered(press.event, event) && clearTimeout(press.timer));
for (const name of ["pointerup", "pointercancel"]) map.addEventListener(name, () => clearTimeout(press?.timer));

map.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (event.button === 2 && press?.event.pointerType !== "touch") openMenu(event, under(event));
});

map.addEventListener("dblclick", (event) => {
  const element = under(event).at(-1);
  if (element && map.matches(".far")) closeIn(element);
});
