// The notices over the board. A clash holds what its user typed, so it outlasts edits and reloads.

import { keep, recall } from "./kept.js";

const list = document.getElementById("notices");

export function clearNotices() {
  for (const notice of list.querySelectorAll(".notice:not([data-clash])")) notice.remove();
}

// Of two about one field, the later has more of what was typed.
function about(notice) {
  const { form, subject, opened } = JSON.parse(notice.querySelector("[data-post]").dataset.post);
  return `${form} ${subject} ${Object.keys(JSON.parse(opened))}`;
}

function keepClashes() {
  const clashes = [...list.querySelectorAll("[data-clash]")];
  const latest = [...new Map(clashes.map((notice) => [about(notice), notice])).values()];
  for (const notice of clashes) if (!latest.includes(notice)) notice.remove();
  keep("clashes", latest.map((notice) => notice.outerHTML));
}

list.insertAdjacentHTML("beforeend", recall("clashes").join(""));
new MutationObserver(keepClashes).observe(list, { childList: true });
