// The second click of a double click does nothing, if the first sent a command.
// By then the server may have answered, and put another button under the pointer.

const SAME_PRESS_MS = 320;
const SAME_PLACE = 12; // pixels
let latest; // click
let sent = false;

/** Call it as a command goes out. */
export function notePress() {
  sent ||= Boolean(latest && performance.now() - latest.timeStamp < SAME_PRESS_MS);
}

// Enter and Space also click, at 0, 0.
function isRepeat({ timeStamp, clientX, clientY }) {
  return sent && timeStamp - latest.timeStamp < SAME_PRESS_MS && Math.hypot(clientX - latest.clientX, clientY - latest.clientY) < SAME_PLACE;
}

addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted) return;
    if (isRepeat(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else [latest, sent] = [event.target.closest("button") && event, false];
  },
  { capture: true },
);
