// The buttons and forms round the board, which say what they do in data attributes.

import { saveField, saveForm, saveTyping } from "./fields.js";
import { command, look, saved, send, waiting } from "./server.js";
import { pickUp } from "./switches.js";

const REPEATABLE = ["turn", "shift"];

// A double click is one press, but for the buttons that are meant to be pressed again and again.
function press(edit) {
  const repeat = waiting().some(({ fields }) => fields.command === JSON.stringify(edit));
  if (!repeat || REPEATABLE.includes(edit.op)) command(edit);
}

export async function clicked(event, camera) {
  if (event.target.name === "tab" && document.querySelector(".drawer")) look({ drawer: "" });
  const button = event.target.closest("button");
  if (!button) return;
  const { dataset } = button;
  if (dataset.command) press(JSON.parse(dataset.command));
  if (dataset.post) send(JSON.parse(dataset.post));
  if (dataset.tool) pickUp(dataset.tool);
  if ("dismiss" in dataset) button.closest(".notice").remove();
  if (dataset.frame) camera.fit(JSON.parse(dataset.frame), { most: Math.max(camera.zoom, 1.6) });
  if (!dataset.look) return;
  const changes = JSON.parse(dataset.look);
  await look(changes);
  if (changes.drawer) document.querySelector(".drawer")?.focus();
  else if ("drawer" in changes) camera.svg.focus();
}

export function changed({ target: field }) {
  if (field.id === "show-cover") return look({ cover: field.checked ? "port" : "" });
  if (field.id === "fire-from") {
    return field.value === "square" ? pickUp("cover") : look({ cover: field.value });
  }
  if (!field.form || !("live" in field.form.dataset)) return;
  if (field.files) upload(field);
  else if (field.reportValidity()) saveField(field);
}

function upload(field) {
  const [picture] = field.files;
  // The server hangs up on a larger upload, which would look like being offline.
  const tooLarge = picture?.size > field.dataset.most * 2 ** 20;
  field.setCustomValidity(tooLarge ? `That is larger than the limit of ${field.dataset.most} MB.` : "");
  if (!field.reportValidity() || !picture) return;
  send({ picture });
  field.value = "";
}

export async function submitted(event) {
  const form = event.target;
  event.preventDefault();
  saveTyping();
  if ("live" in form.dataset) return;
  if (form.dataset.form) {
    if (!waiting().some(({ fields }) => fields.form === form.dataset.form)) saveForm(form);
    return;
  }
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  await saved();
  HTMLFormElement.prototype.submit.call(form);
}

// A morph leaves alone a control that someone has touched.
export function showCover() {
  document.getElementById("show-cover").checked = Boolean(document.querySelector(".legend"));
  for (const option of document.querySelectorAll("#fire-from option")) option.selected = option.defaultSelected;
}
