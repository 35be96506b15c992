// The forms' fields. Each shows what is stored, unless its user has changed it. A change is sent
// with what the field showed before, so that the server can tell a clash.

import { keep, recall } from "./kept.js";
import { send, subject, waiting } from "./server.js";

const PAUSE = 700; // milliseconds without typing, after which a long text is saved

let unsent = recall("unsent"); // {form, about, name, value, was, live}
let pause;
const shown = new WeakMap();

const fields = () => document.querySelectorAll("[data-form] [name]:not([type=file])");
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const trimmed = (value) => value.trim?.() ?? value;

// The figures beside the board are the same form whatever is in view.
const aboutOf = (form) => (form.closest(".drawer") ? subject() : { deck: "" });

function isFor(form, name, about) {
  const here = aboutOf(form);
  return form.dataset.form === name && here.deck === about.deck && here.about === about.about;
}

const changeIn = (field) => unsent.find((c) => c.name === field.name && isFor(field.form, c.form, c.about));

function setUnsent(changes) {
  keep("unsent", (unsent = changes));
  document.body.toggleAttribute("data-typing", unsent.length > 0);
}

export function typed({ target: field }) {
  if (!field.form?.dataset.form || field.files) return;
  const { form, name } = field;
  const earlier = changeIn(field);
  const [value, was] = [valueOf(field), earlier?.was ?? trimmed(shown.get(field) ?? stored(field))];
  const change = { form: form.dataset.form, about: aboutOf(form), name, value, was, live: "live" in form.dataset };
  setUnsent([...unsent.filter((other) => other !== earlier), ...(trimmed(value) === was ? [] : [change])]);
  shown.set(field, value);
  clearTimeout(pause);
  if (field.type === "textarea") pause = setTimeout(saveField, PAUSE, field);
}

function post(form, about, changes) {
  const each = (part) => Object.fromEntries(changes.map((change) => [change.name, change[part]]));
  return send({ form, ...each("value"), opened: JSON.stringify(each("was")) }, about);
}

function saveLive(changes) {
  for (const change of changes) post(change.form, change.about, [change]);
  setUnsent(unsent.filter((change) => !changes.includes(change)));
}

export const saveField = (field) => field.isConnected && saveLive([changeIn(field)].filter(Boolean));
export const saveTyping = () => saveLive(unsent.filter((change) => change.live));

// What was typed stays until the drawer closes, in case it is refused.
export const saveForm = (form) => post(form.dataset.form, aboutOf(form), [...form.elements].map(changeIn).filter(Boolean));

function stored(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  return field.options ? field.querySelector("[selected]")?.value : field.defaultValue;
}

function onItsWay({ form, name }) {
  const sent = waiting().findLast(({ fields }) => name in fields && isFor(form, fields.form, JSON.parse(fields.subject)));
  return sent?.fields[name];
}

// A morph treats a field by whether it has focus, which says nothing of whether it was changed.
export function showFields() {
  const onShow = [...fields()].map(changeIn);
  saveLive(unsent.filter((change) => change.live && !onShow.includes(change)));
  setUnsent(onShow.filter(Boolean));
  for (const field of fields()) {
    const value = changeIn(field)?.value ?? onItsWay(field) ?? stored(field);
    if (field.type === "checkbox") field.checked = String(value) === "true";
    else if (trimmed(field.value) !== trimmed(value)) field.value = value;
    shown.set(field, valueOf(field));
  }
}
