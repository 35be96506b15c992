// Answering a question, and typing the faces of physical dice.

import { showRefusal } from "./notices.js";
import { send } from "./socket.js";

const slot = document.getElementById("question");
let shown;

export const typedFaces = (form) => new FormData(form).getAll("faces").join(" ").trim();

slot.addEventListener("submit", (event) => {
  event.preventDefault();
  const [form, choice] = [event.target, event.submitter?.value ?? ""];
  const faces = typedFaces(form);
  if (!choice && !faces) return showRefusal("Type what the dice show, or have them rolled for you.");
  send({ op: "answer", question: form.dataset.question, choice, faces });
});

// On to the next box, once no further digit could fit this die.
document.addEventListener("input", ({ target, inputType }) => {
  const sides = target.dataset?.sides;
  if (!sides || inputType !== "insertText" || !target.value.trim()) return;
  if (/[\s,]$/.test(target.value) || Number(target.value) * 10 > sides) {
    if (!target.nextElementSibling) return;
    target.value = target.value.replace(/[\s,]+$/, "");
    target.nextElementSibling.focus();
    target.nextElementSibling.select();
  }
});

// A new question comes into sight, and takes the keyboard unless that is in use.
function attend() {
  const form = slot.querySelector(".is-asked");
  if (form && form.id !== shown) {
    const typing = document.activeElement.matches("input:not([type], [name=faces]), input[type=text], textarea");
    if (!form.offsetParent || getComputedStyle(form).visibility === "hidden") document.getElementById("tab-console")?.click();
    if (!typing) (form.querySelector("input") ?? Object.assign(form, { tabIndex: -1 })).focus();
  }
  if (!form && shown) {
    document.querySelector(".console")?.scrollTo(0, 0);
    if (document.activeElement === document.body) document.getElementById("act")?.focus({ preventScroll: true });
  }
  shown = form?.id;
}

document.addEventListener("room:changed", attend);
attend();
