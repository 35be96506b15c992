// Answering a question.

import { clearFaces, typedFaces } from "./faces.js";
import { showRefusal } from "./notices.js";
import { send } from "./socket.js";

const slot = document.getElementById("question");
let shown;

slot.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [form, choice] = [event.target, event.submitter?.value ?? ""];
  const [{ question }, faces] = [form.dataset, typedFaces(form)];
  if (!choice && !faces) return showRefusal("Type what the dice show, or have them rolled for you.");
  const { ok } = await send({ op: "answer", question, choice, faces });
  if (ok) clearFaces(`faces-${question}-`);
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
