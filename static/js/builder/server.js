// Sends edits one at a time, in order, and swaps in the fragments that come back.
// An edit is sent until the server answers, under a key that stops it from being made twice.

import { keep, recall } from "./kept.js";

const RETRY = 1500; // milliseconds
const TIMEOUT = 20_000; // for a link that has died without a word
const TRIES = { 400: 1, 413: 1, 500: 3 }; // before giving up; other failures are expected to pass
const DISK_FULL = 507;
const SMALL = 16_000; // characters, which a browser will still send from a page that is closing

const page = document.body;
const queue = [];
let working = false; // the queue can be empty while `work` runs, and "drawn" may add to it then

export const state = () => document.getElementById("state").dataset;
export const view = () => new URLSearchParams(state().view);
// The deck and the part on show. An edit names them, as they may have moved by the time it arrives.
export const subject = () => JSON.parse(state().subject);

// How many squares right and down the deck on show has moved since an earlier `subject()`.
export function driftSince({ deck, offset }) {
  const now = subject();
  return offset.map((then, axis) => (deck === now.deck ? now.offset[axis] - then : 0));
}

export const waiting = () => queue.filter((job) => job.fields);
export const look = (changes) => enqueue({ view: changes });
export const saved = () => queue.length && enqueue({ poll: true });
export const refresh = () => queue.slice(1).some((job) => job.poll) || enqueue({ poll: true });
export const command = (edit, about) => send({ command: JSON.stringify(edit) }, about);

// Resolves when the page shows the result.
export function send(fields, about = subject()) {
  page.dispatchEvent(new Event("editing"));
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return enqueue({ key, fields: { subject: JSON.stringify(about), ...fields } });
}

export function resume() {
  for (const job of recall("outbox")) enqueue(job);
}

export async function swap(text) {
  await htmx.swap({ text, sourceElement: page, target: page, swap: "none" });
}

function enqueue(job) {
  return new Promise((done) => {
    queue.push({ ...job, done });
    if (job.fields) noteWaiting();
    if (!working) work();
  });
}

function noteWaiting() {
  keep("outbox", waiting().filter((job) => !job.fields.picture));
  page.toggleAttribute("data-saving", waiting().length > 0);
}

async function work() {
  working = true;
  while (queue.length) {
    const job = queue[0];
    const text = await deliver(job);
    const before = subject();
    if (text) {
      await swap(text).catch(reportError);
      history.replaceState(null, "", `?${state().view}`);
    }
    queue.shift().done();
    if (job.fields) noteWaiting();
    if (text) page.dispatchEvent(new CustomEvent("drawn", { detail: { before, fields: job.fields } }));
  }
  working = false;
}

async function deliver(job) {
  for (let tries = 1; ; tries++) {
    const { ours, status, text } = await exchange(job).catch(() => ({})); // the link is down
    if (ours) {
      // A failed edit stays on show until another is stored.
      if (job.fields || page.dataset.fault !== "failed") page.dataset.fault = status < 400 ? "" : "shut-out";
      if (tries > 1) refresh(); // the answer to a repeat may be an old one
      return text;
    }
    if (job.poll) return "";
    page.dataset.fault = tries >= TRIES[status] ? "failed" : status === DISK_FULL ? "full" : "offline";
    if (page.dataset.fault === "failed") return "";
    await new Promise((wake) => setTimeout(wake, RETRY));
  }
}

async function exchange(job) {
  const query = view();
  for (const [key, value] of Object.entries(job.view ?? {})) query.set(key, value);
  if (job.poll) query.set("unless", state().revision);
  const signal = job.fields?.picture ? null : AbortSignal.timeout(TIMEOUT);
  const response = await fetch(`${page.dataset.parts}?${query}`, { signal, ...(job.fields && post(job)) });
  // The server stopped between storing an edit and answering.
  if (response.headers.has("Already-Stored")) return exchange({});
  return { ours: response.headers.has("Spelljam-Builder"), status: response.status, text: await response.text() };
}

function post({ key, fields }) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  // Signing in again changes the token.
  const token = document.cookie.match(/(?:^| )spelljam_csrf=(\w+)/)?.[1] ?? page.dataset.csrf;
  const keepalive = !fields.picture && JSON.stringify(fields).length < SMALL;
  return { method: "POST", body, keepalive, headers: { "X-CSRFToken": token, "Idempotency-Key": key } };
}

addEventListener("beforeunload", (event) => {
  if (waiting().length) event.preventDefault();
});
