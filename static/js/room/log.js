// The log and chat: older lines, the unread count, undo, and the dice tray.
// It stays at its foot by itself, since its window scrolls from the bottom.

import { keep, kept } from "./kept.js";
import { send, setFocus } from "./socket.js";

const PAGE = 50;
const MOST_LINES = 200; // unless its reader has scrolled up
const PEEK_MS = 5000;
const NEAR_TOP = 200; // pixels
const [frame, log, form, text, channel, unread, tab] = ["log-window", "log", "say", "say-text", "channel", "unread", "tab-log"].map(
  (id) => document.getElementById(id),
);
const peek = document.getElementById("peek");
let peeking;
let saying = ""; // sent, but not yet stored
let last = log.lastElementChild?.id;
let older = log.childElementCount >= PAGE;

async function fetchOlder() {
  if (!older || frame.scrollHeight - frame.clientHeight + frame.scrollTop > NEAR_TOP) return;
  older = false;
  const first = log.firstElementChild;
  const address = new URL(frame.dataset.older, location);
  address.searchParams.set("before", first.id.replace("line-", ""));
  const response = await fetch(address).catch(() => null);
  const html = response?.ok ? await response.text() : null;
  if (html === null || first !== log.firstElementChild) return (older = true);
  const had = log.childElementCount;
  frame.ariaLive = "off"; // they aren't news
  log.insertAdjacentHTML("afterbegin", html);
  setTimeout(() => (frame.ariaLive = null), 500);
  older = log.childElementCount - had >= PAGE;
}

// The last two entries, so that a shot isn't lost to the turn that follows it.
function showPeek(lines) {
  const entries = lines.slice(-2).flatMap((line) => [...line.cloneNode(true).children]);
  peek.replaceChildren(...[...peek.children, ...entries].slice(-2));
  for (const link of peek.querySelectorAll("a")) link.removeAttribute("href");
  clearTimeout(peeking);
  peeking = setTimeout(() => peek.replaceChildren(), PEEK_MS);
}

function newLines() {
  const fresh = [];
  for (let line = log.lastElementChild; line && line.id !== last; line = line.previousElementSibling) fresh.unshift(line);
  last = log.lastElementChild?.id;
  if (fresh.length && !frame.offsetParent) {
    unread.textContent = Math.min(99, Number(unread.textContent) + fresh.length);
    unread.hidden = false;
    showPeek(fresh);
  }
  return fresh;
}

document.addEventListener("room:changed", () => {
  while (log.childElementCount > MOST_LINES && frame.scrollTop > -1) {
    log.firstElementChild.remove();
    older = true;
  }
  for (const shot of newLines().flatMap((line) => [...line.querySelectorAll("[data-shot]")])) {
    const [from, to] = shot.dataset.shot.split(" ");
    document.dispatchEvent(new CustomEvent("room:shot", { detail: { from, to, hit: "hit" in shot.dataset } }));
  }
});
document.addEventListener("room:refreshed", () => {
  newLines();
  older = log.childElementCount >= PAGE;
});
peek.parentElement.addEventListener("pointerdown", () => peek.replaceChildren());
frame.addEventListener("scroll", fetchOlder, { passive: true });
tab.addEventListener("change", () => Object.assign(unread, { textContent: "", hidden: true }));

document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-undo]")?.dataset.undo;
  if (step) send({ op: "undo", step });
  const sides = target.closest("[data-die]")?.dataset.die;
  if (sides) addDie(sides);
});

function addDie(sides) {
  const same = new RegExp(`(\\d*)d${sides}$`);
  if (!text.value.trim()) text.value = `/roll d${sides}`;
  else if (!/^[/!]/.test(text.value)) text.value = `/roll d${sides} # ${text.value}`;
  else if (same.test(text.value)) text.value = text.value.replace(same, (_, count) => `${Number(count || 1) + 1}d${sides}`);
  else text.value += ` + d${sides}`;
}

// A line that hasn't been said outlasts a reload or a move to the next battle, as does who it was for.
const draft = kept("chat");
let nextRoom;
if (draft?.text) {
  text.value = draft.text;
  if (![...channel.options].some(({ value }) => value === draft.channel)) channel.add(new Option("Closed", draft.channel));
  channel.value = draft.channel;
  if (draft.channel) setFocus({ channel: draft.channel });
}
document.addEventListener("room:leaving", ({ detail }) => (nextRoom = detail));
addEventListener("pagehide", () => keep("chat", { text: text.value || saying, channel: channel.value }, nextRoom));

channel.addEventListener("change", () => setFocus({ channel: channel.value }));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const said = text.value;
  if (!said.trim()) return;
  [saying, text.value] = [said, ""];
  frame.scrollTop = 0;
  document.getElementById("dice-tray").hidePopover();
  const { ok } = await send({ op: "say", text: said, channel: channel.value });
  saying = "";
  if (!ok && !text.value) text.value = said;
});
