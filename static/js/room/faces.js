// The boxes that the faces of physical dice are typed into, in the console and in a question.

import { keep, kept } from "./kept.js";

const typed = kept("faces") ?? {}; // by each box's id, so that a face outlasts its box

export const typedFaces = (form) => new FormData(form).getAll("faces").join(" ").trim();

/** Forgets the faces whose boxes' ids start so. */
export function clearFaces(prefix) {
  for (const id in typed) if (id.startsWith(prefix)) delete typed[id];
  keep("faces", typed);
  show();
}

/** Splits off one face: up to a gap, or as many digits as the die could show. */
function firstFace(text, sides) {
  const [, word, after] = text.match(/^[\s,]*([^\s,]*)(.*)$/);
  if (word === "0" && sides === 10) return ["10", after]; // as a d10 prints it
  let length = word.length;
  while (length > 1 && Number(word.slice(0, length)) > sides) length -= 1;
  return [word.slice(0, length), word.slice(length) + after];
}

/** What overflows a box goes into the next. Gives the last box that it reached, and whether that is full. */
function spread(box, text) {
  const [sides, next] = [Number(box.dataset.sides), box.nextElementSibling];
  const [face, rest] = firstFace(text, sides);
  if (!next.matches("input")) {
    typed[box.id] = rest.trim() ? text : face;
    return [box, false];
  }
  typed[box.id] = face;
  if (/[^\s,]/.test(rest)) return spread(next, rest);
  return [box, face && (rest || face * 10 > sides)];
}

function show() {
  for (const box of document.querySelectorAll("input[name=faces]")) {
    const [face, { sides }] = [typed[box.id] ?? "", box.dataset];
    if (box.value !== face) box.value = face;
    const fits = !face || !sides || (/^\d+$/.test(face) && face >= 1 && face <= Number(sides));
    box.setCustomValidity(fits ? "" : box.parentElement.querySelector(`small[data-sides="${sides}"]`).textContent);
  }
  for (const note of document.querySelectorAll(".bad-face")) {
    note.hidden = !note.parentElement.querySelector(`input[data-sides="${note.dataset.sides}"]:invalid`);
  }
}

document.addEventListener("input", ({ target: box, inputType }) => {
  if (box.name !== "faces") return;
  typed[box.id] = box.value;
  const [last, full] = box.dataset.sides && inputType?.startsWith("insert") ? spread(box, box.value) : [box];
  keep("faces", typed);
  show();
  (full ? last.nextElementSibling : last).focus();
  if (full) last.nextElementSibling.select();
});

document.addEventListener("room:changed", show);
show();
