// Sends edits one at a time, in order, and swaps in the fragments that come back.

const POLL = 3000; // milliseconds between looks for someone else's changes
const RETRY = 2000;

const page = document.body;
const queue = [];
let held = []; // edits that were refused because the ship had changed under them

export const state = () => document.getElementById("state").dataset;
export const view = () => new URLSearchParams(state().view);

// A job changes the `view`, or posts `fields`, or both. Resolves when the page shows the result.
export function send(job) {
  return new Promise((done) => {
    queue.push({ ...job, done });
    if (job.fields) page.dataset.saving = "now";
    if (queue.length === 1) work();
  });
}

export const command = (edit) => send({ fields: { command: JSON.stringify(edit) } });
export const look = (changes) => send({ view: changes });
export const saved = () => queue.length && send({ poll: true });

export function sendHeld() {
  for (const job of held.splice(0)) send(job);
}

export async function swap(text) {
  await htmx.swap({ text, sourceElement: page, target: page, swap: "none" });
}

async function work() {
  while (queue.length) {
    const job = queue[0];
    try {
      await exchange(job);
      queue.shift().done();
    } catch (error) {
      if (!(error instanceof TypeError)) throw error; // which is how fetch says "offline"
      page.dataset.saving = "offline";
      await new Promise((wake) => setTimeout(wake, RETRY));
    }
  }
  delete page.dataset.saving;
  page.dispatchEvent(new Event("settled"));
}

async function exchange(job) {
  const query = view();
  for (const [key, value] of Object.entries(job.view ?? {})) query.set(key, value);
  const address = `${page.dataset.parts}?${query}&revision=${state().revision}`;
  const response = await fetch(job.poll ? `${address}&poll` : address, job.fields && post(job));
  if (response.status === 204) return;
  page.dataset.fault = response.ok ? "" : response.status;
  if (!response.ok) return;
  await swap(await response.text());
  history.replaceState(null, "", `?${state().view}`);
  if ("stale" in state()) hold(job, query);
}

function post({ fields }) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return { method: "POST", body, headers: { "X-CSRFToken": page.dataset.csrf } };
}

function hold(refused, query) {
  const waiting = queue.splice(1);
  for (const job of waiting) job.done();
  const edits = [refused, ...waiting].filter((job) => job.fields);
  held = edits.map(({ fields }) => ({ fields, view: Object.fromEntries(query) }));
}

setInterval(() => document.hidden || queue.length || send({ poll: true }), POLL);
addEventListener("beforeunload", (event) => {
  if (queue.some((job) => job.fields)) event.preventDefault();
});
