// The console. Whatever is picked or typed goes into the page's focus, and the server draws the
// action that it comes to. The main button sends that action.

import { revealChosen, showAsDrawn, valueOf } from "./console-controls.js";
import { clearFaces, typedFaces } from "./faces.js";
import { keep, kept } from "./kept.js";
import { focus, send, setFocus } from "./socket.js";

const TYPING_MS = 250;
const slot = document.getElementById("console");
const form = () => document.getElementById("console-form");
const toTop = () => (slot.closest(".console").scrollTop = 0);
const unsent = {}; // typed, but not yet in the focus
let timer;
let inFlight = 0;
let latest = Promise.resolve();
let acting = false;
let fought; // the target of the last thing done from a station
let byHand = false; // the GM's choice for their own turns, while it is the players'
let turn = document.getElementById("turn-name").textContent;

/** Changes the focus. Whoever is acting stays so while their console is in use. */
function pick(changes) {
  return track(setFocus({ actor: form()?.dataset.actor ?? "", ...changes }));
}

/** Naming the action too keeps a default from changing under the inputs that it was given. */
export function give(inputs, changes = {}) {
  const { key, page } = form().dataset;
  const action = page === "guns" && "weapon" in inputs && focus.action !== "overload" ? page : key;
  return pick({ action, inputs: { ...focus.inputs, ...inputs }, ...changes });
}

function track(answer) {
  inFlight += 1;
  return (latest = answer.finally(() => {
    inFlight -= 1;
    mirror();
  }));
}

function flush() {
  clearTimeout(timer);
  const inputs = { ...unsent };
  for (const name in unsent) delete unsent[name];
  return Object.keys(inputs).length ? give(inputs) : latest;
}

function mirror() {
  if (!inFlight && !Object.keys(unsent).length) showAsDrawn();
}

async function choose(action) {
  await flush();
  const sameSentence = "shared" in form().dataset && document.querySelector(`#tiles [data-action="${action}"]`);
  const inputs = sameSentence ? { ...focus.inputs, listing: false } : {};
  await pick({ action, inputs, place: null });
  if (document.activeElement === document.body) document.getElementById("act").focus({ preventScroll: true });
  const shown = document.querySelector(`#tiles [aria-pressed="true"][data-action="${action}"]`) && document.getElementById("solution");
  shown?.scrollIntoView({ block: "nearest" });
}

async function drafted() {
  await flush();
  const command = document.getElementById("act").dataset.drafted;
  return command && JSON.parse(command);
}

async function act() {
  const command = await drafted();
  if (!command || document.getElementById("act").ariaDisabled) return;
  const { page } = form().dataset;
  const { ok } = await send({ ...command, faces: typedFaces(form()) });
  if (!ok) return;
  clearFaces("ahead");
  if (command.op === "end-turn") return endedTurn();
  fought = command.target ?? fought;
  const riders = focus.inputs?.riders;
  await track(setFocus({ actor: command.actor, action: page === "attacks" && focus.action ? page : "", inputs: [], place: null }));
  if (riders) await track(setFocus({ inputs: { riders } }));
  toTop();
}

async function saveButton() {
  const command = await drafted();
  if (command && (await send({ op: "save-button", actor: command.actor, power: command.power })).ok) choose("attacks");
}

function switchSeat(actor) {
  track(setFocus({ actor, action: "", inputs: [], selected: [actor] }));
}

slot?.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button?.id === "act" && event.detail > 1) event.preventDefault(); // or it fires the next weapon too
  const { action, inputs, deed, actor, target: picked } = button?.dataset ?? {};
  if (action) choose(action);
  if (inputs) {
    await give(JSON.parse(inputs));
    document.getElementById("target-list")?.scrollIntoView({ block: "nearest" });
  }
  if (deed) send({ ...JSON.parse(deed), actor: form().dataset.actor });
  if (actor) switchSeat(actor);
  if (button?.id === "save-button") saveButton();
  if (picked) {
    await give({ picked, listing: false }, { target: picked });
    if (!button.isConnected) document.getElementById("target")?.focus();
  }
});

slot?.addEventListener("input", ({ target }) => {
  if (target.id === "seat-picker") return switchSeat(target.value);
  if (target.id === "page-picker") return choose(target.value);
  if (target.form?.id === "preferences") {
    const { own_dice, reactions } = target.form.elements;
    return track(send({ op: "prefer", own_dice: own_dice.checked, reactions: reactions.value }));
  }
  if (target.name === "faces") return focus.action || give({}); // the die was rolled for this action
  unsent[target.name] = valueOf(target);
  remember();
  clearTimeout(timer);
  if (target.type === "text") timer = setTimeout(flush, TYPING_MS);
  else flush();
});

slot?.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (document.activeElement.matches(".custom input")) return flush(); // Enter, half-way through
  if (acting) return;
  acting = true;
  await act().finally(() => (acting = false));
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-send]");
  if (!button) return;
  const { ok } = await send(JSON.parse(button.dataset.send));
  if (ok && button.id === "end-turn") endedTurn();
});

// The next turn starts from its defaults, but for a target that a station has been working on.
async function endedTurn() {
  await track(setFocus({ action: "", inputs: [], place: null, target: focus.target === fought ? fought : "" }));
  toTop(); // where Resume is
  moveOn();
}

// Someone who runs several creatures is handed the next that can act, unless they are typing.
function moveOn() {
  const busy = document.activeElement.matches("#console input[name]:not([type])");
  if (document.getElementById("seat-picker") && !busy) track(setFocus({ actor: "", action: "", selected: [] }));
}

// Who a template catches may be below the fold.
let aimedAt;
document.addEventListener("room:focus", ({ detail: { place } }) => {
  const moved = aimedAt !== (aimedAt = JSON.stringify(place));
  if (moved) document.getElementById("caught")?.scrollIntoView({ block: "nearest" });
});

document.addEventListener("room:changed", () => {
  if (!slot) return;
  mirror();
  revealChosen();
  const now = document.getElementById("turn-name").textContent;
  if (now === turn) return;
  turn = now;
  toTop();
  clearFaces("ahead");
  if (focus.actor) moveOn();
  const players = Boolean(document.querySelector("#turns .waiting"));
  if (players ? focus.by_hand : byHand) track(setFocus({ by_hand: !players }));
  byHand = players && (byHand || focus.by_hand);
});

function remember() {
  const { actor, action, inputs, target, place, by_hand } = focus;
  const typing = Object.keys(unsent).length && { actor: form().dataset.actor, action: form().dataset.key };
  keep("console", { turn, picks: { actor, action, inputs: { ...inputs, ...unsent }, target, place, by_hand, ...typing } });
}

// After a reload the console is as it was left. Whom it acted for holds only in the same turn.
async function restore() {
  const before = kept("console");
  const stale = before?.turn !== turn && { actor: "", by_hand: false };
  if (stale) clearFaces("ahead");
  if (before) await track(setFocus({ ...before.picks, ...stale }));
  revealChosen();
  remember();
  for (const name of ["room:focus", "room:changed"]) document.addEventListener(name, remember);
}

if (slot) restore();
