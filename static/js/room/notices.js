// The offline banner, and the toast that says why a command was refused.

const TOAST_MS = 7000;
const offline = document.getElementById("offline");
const toast = document.getElementById("toast");
const offer = toast.querySelector("[data-offer]");
const home = toast.parentElement;
let timer;

export function showOffline(words) {
  offline.textContent = words;
  offline.hidden = !words;
}

/** With a `label`, it has a button that calls `accept`, and stays for longer. */
export function showRefusal(words, label, accept) {
  // Nothing outside a modal dialog can be pressed.
  (document.querySelector("dialog:modal") ?? home).append(toast);
  toast.firstElementChild.textContent = words;
  offer.textContent = label ?? "";
  offer.hidden = !label;
  offer.onclick = () => {
    dismiss();
    accept();
  };
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(dismiss, label ? TOAST_MS * 4 : TOAST_MS);
  if (label && !document.activeElement.matches("input, textarea")) offer.focus();
}

function dismiss() {
  toast.hidden = true;
  home.append(toast);
}

toast.querySelector("[data-dismiss]").addEventListener("click", dismiss);
document.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
// A refusal goes once its field is being mended.
document.addEventListener("input", () => offer.hidden && dismiss());
