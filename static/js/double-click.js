// On a quick link, a form's answer is drawn between the two halves of a double click. The second
// half would press whatever is then under the pointer, and the server can't tell that from a new
// press. So it is dropped. A second click on the same button is sent: the server knows a repeat.

const WITHIN_MS = 300;
const WITHIN_PX = 6;
const KEY = "last-press";

let pressed; // the button itself, until the page is replaced

function isSecondHalf({ screenX, screenY }) {
  const last = JSON.parse(sessionStorage.getItem(KEY));
  return last && Date.now() - last.at < WITHIN_MS && Math.hypot(screenX - last.x, screenY - last.y) <= WITHIN_PX;
}

function watch(click) {
  if (!click.detail) return; // a key or a script
  const button = click.target.closest("button, input");
  if (button !== pressed && isSecondHalf(click)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else if (button?.type === "submit" && button.form?.getAttribute("method") === "post") {
    pressed = button;
    sessionStorage.setItem(KEY, JSON.stringify({ at: Date.now(), x: click.screenX, y: click.screenY }));
  }
}

addEventListener("click", watch, { capture: true });
