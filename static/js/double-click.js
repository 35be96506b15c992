// The second half of a double click does nothing, if the first sent something. By then the answer
// may have put another button under the pointer, and the server can't tell that from a new press.

const WITHIN_MS = 320;
const WITHIN_PX = 12;
const KEY = "last-press"; // in the session, since the answer may be another page

let latest; // click on a button
let repeatable; // the button that posted a form: the server knows a repeat of that

/** Call it as a command goes out over the socket. */
export function notePress() {
  if (latest) remember(latest);
}

function remember(press, button) {
  repeatable = button;
  sessionStorage.setItem(KEY, JSON.stringify(press));
}

function isSecondHalf({ at, x, y }) {
  const first = JSON.parse(sessionStorage.getItem(KEY));
  return first && Math.abs(at - first.at) < WITHIN_MS && Math.hypot(x - first.x, y - first.y) < WITHIN_PX;
}

function watch(click) {
  if (!click.isTrusted) return;
  // When it happened, which on a busy page is before now. Enter and Space click at 0, 0.
  const press = { at: Date.now() - (performance.now() - click.timeStamp), x: click.screenX, y: click.screenY };
  const button = click.target.closest("button, input[type=submit]");
  if (button !== repeatable && isSecondHalf(press)) {
    click.preventDefault();
    click.stopImmediatePropagation();
    return;
  }
  latest = button && press;
  if (click.detail && button?.type === "submit" && button.form?.getAttribute("method") === "post") remember(press, button);
}

addEventListener("click", watch, { capture: true });
// A press that follows typing is a new one, however soon it comes.
addEventListener("input", () => {
  latest = null;
  sessionStorage.removeItem(KEY);
});
