// The room's one socket: commands out, numbered frames in, and a refresh when the page is behind.
// A frame is a line of JSON, then fragments for htmx. Events on `document` are named "room:…".

import { notePress } from "../double-click.js";
import { showOffline, showRefusal } from "./notices.js";
import "./swaps.js";

const SILENCE_MS = 16000; // three heartbeats
const REPORT_EVERY = 100; // frames; the server drops a page that stops reading
const LOOKS = ["focus"]; // a second press of these is as harmless as the first
const LAST_WORDS = {
  4003: "You are no longer at this table.",
  4008: "This room is full: it takes 100 connections.",
};

const room = document.body;
const unanswered = new Map(); // by id
let connection;
let welcomed = false;
let frames = 0;
let stamp = room.dataset.stamp; // of what the page shows; "" once it has changed
let untouched = true;
let watchdog;

/** What this page has picked, as the server last confirmed it. "room:focus" follows a change. */
export let focus = {};

/**
 * Sends `{op, …}`. Resolves to `{ok, refusal, data}`. It waits out a dropped connection, and a
 * refusal is shown. A `quiet` message is instead dropped while offline, and fails in silence.
 * `turn` is the one that it was meant for: an offer may be accepted after that has ended.
 */
export function send(fields, { quiet = false, turn = turnName() } = {}) {
  if (quiet && !welcomed) return Promise.resolve({ ok: false });
  const text = JSON.stringify(fields);
  const twin = [...unanswered.values()].at(-1);
  if (twin?.text === text && !quiet) return twin.answer; // a double click
  if (!quiet && !LOOKS.includes(fields.op)) notePress();
  const message = { cid: newId(), fields, text, quiet, turn };
  message.answer = new Promise((resolve) => (message.resolve = resolve));
  unanswered.set(message.cid, message);
  if (welcomed) write({ ...fields, cid: message.cid, made_in: turn });
  return message.answer;
}

/** Changes some of the focus. The panels that depend on it follow. */
export const setFocus = (changes) => send({ op: "focus", ...changes });

const turnName = () => document.getElementById("turn-name").textContent;
const write = (fields) => connection.socket?.readyState === 1 && connection.socket.send(JSON.stringify(fields));
const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`room:${name}`, { detail }));

// Over plain HTTP there is no crypto.randomUUID.
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}

function hello() {
  welcomed = false;
  write({ op: "hello", cid: "hello", stamp, untouched, focus });
}

function welcome(header) {
  if (header.refusal) {
    focus = {};
    return setTimeout(hello, 1000);
  }
  welcomed = room.classList.toggle("is-live", true);
  showOffline("");
  for (const { cid, fields, turn } of unanswered.values()) write({ ...fields, cid, made_in: turn, resent: true });
}

function dropped(lastWords) {
  if (!welcomed && !lastWords) askWhy();
  welcomed = room.classList.toggle("is-live", false);
  untouched = false;
  clearTimeout(watchdog);
  showOffline(lastWords ?? "You are offline. Reconnecting…");
  for (const message of unanswered.values()) if (message.quiet) answer({ ack: message.cid, refusal: "Offline" });
}

// A browser won't say why a socket was turned away, but the page's own address will.
async function askWhy() {
  const response = await fetch(room.dataset.refresh, { method: "HEAD" }).catch(() => null);
  if (response?.status !== 404 && !response?.redirected) return;
  clearTimeout(connection?.timer);
  showOffline(LAST_WORDS[4003]);
}

// A dead link can take minutes to admit it, so don't wait for the socket to finish closing.
function giveUp() {
  const socket = connection?.socket;
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.close(4000);
  socket.dispatchEvent(new CloseEvent("close", { code: 4000 }));
  connection.abortController.abort();
}

function answer({ ack, refusal, offer, data }) {
  const message = unanswered.get(ack);
  if (!message) return;
  unanswered.delete(ack);
  if (refusal && !message.quiet) {
    showRefusal(refusal, offer?.label, () => send({ ...message.fields, ...offer.fields }, { turn: message.turn }));
  }
  message.resolve({ ok: !refusal, refusal, data });
}

// Later frames wait for this. Each can be applied twice, so it may run ahead of them.
async function refresh() {
  try {
    const response = await fetch(room.dataset.refresh, { signal: AbortSignal.timeout(SILENCE_MS) });
    if (!response.ok) throw new Error(response.statusText);
    await htmx.swap({ sourceElement: room, target: room, swap: "none", text: await response.text() });
    announce("refreshed");
  } catch {
    giveUp();
  }
  stamp = "";
}

function read({ message, waitUntil }) {
  const cut = message.data.indexOf("\n");
  const header = (message.header = JSON.parse(message.data.slice(0, cut)));
  message.data = message.data.slice(cut + 1);
  clearTimeout(watchdog);
  watchdog = setTimeout(giveUp, SILENCE_MS);
  const gap = header.n !== frames + (header.beat ? 0 : 1);
  frames = header.n;
  if (message.data && !header.aside) stamp = "";
  if (gap || header.again) {
    [stamp, untouched] = ["", false];
    if (header.again === "reload") location.reload();
    hello();
  } else if (header.beat) stamp = header.stamp;
  if (header.refresh) waitUntil(refresh());
  if (!header.beat && frames % REPORT_EVERY === 0) write({ op: "seen", frame: frames });
}

function applied({ message: { header, data } }) {
  if (data) announce("changed");
  if (header.event === "focus") focus = header.data;
  if (header.event) announce(header.event, header.data);
  if (header.ack === "hello") welcome(header);
  else if (header.ack) answer(header);
}

htmx.registerExtension("room", {
  htmx_ws_after_connection(_, detail) {
    connection = detail.connection;
    frames = 0;
    hello();
  },
  htmx_ws_close: (_, { code }) => dropped(LAST_WORDS[code]),
  htmx_ws_before_message_incoming: (_, detail) => read(detail),
  htmx_ws_after_message_incoming: (_, detail) => applied(detail),
  // An `hx-ws:send` element goes the same way, and hears "room:done" if its command is accepted.
  htmx_ws_before_message_outgoing(element, { message }) {
    send(message.values).then(({ ok }) => ok && element.dispatchEvent(new Event("room:done", { bubbles: true })));
    return false;
  },
});

addEventListener("offline", giveUp);
htmx.process(room);
htmx.trigger(room, "room:start");
