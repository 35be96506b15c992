// The buttons and forms round the board, which say what they do in data attributes.

import { command, look, send, saved, sendHeld } from "./server.js";
import { pickUp } from "./switches.js";

export async function clicked(event, camera) {
  if (event.target.name === "tab" && document.querySelector(".drawer")) look({ drawer: "" });
  const button = event.target.closest("button");
  if (!button) return;
  const { dataset } = button;
  if (dataset.command) command(JSON.parse(dataset.command));
  if (dataset.post) send({ fields: JSON.parse(dataset.post) });
  if (dataset.tool) pickUp(dataset.tool);
  if ("resend" in dataset) sendHeld();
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
  if (field.files) {
    // The server hangs up on a larger upload, which would look like being offline.
    const tooLarge = field.files[0]?.size > field.dataset.most * 2 ** 20;
    field.setCustomValidity(tooLarge ? `That is larger than the limit of ${field.dataset.most} MB.` : "");
  }
  if (!field.reportValidity() || field.files?.length === 0) return;
  const value = { checkbox: field.checked, file: field.files?.[0] }[field.type] ?? field.value;
  send({ fields: { form: field.form.dataset.form, [field.name]: value } });
  if (field.type === "file") field.value = "";
}

export async function submitted(event) {
  const form = event.target;
  event.preventDefault();
  if ("live" in form.dataset) return;
  if (form.dataset.form) {
    return send({ fields: { form: form.dataset.form, ...Object.fromEntries(new FormData(form)) } });
  }
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  await saved();
  HTMLFormElement.prototype.submit.call(form);
}

// A morph leaves alone what someone has touched, so an undo or a refusal wouldn't show.
export function showSavedValues() {
  document.getElementById("show-cover").checked = Boolean(document.querySelector(".legend"));
  for (const field of document.querySelectorAll("[data-live] [name], #fire-from")) {
    if (field.type === "checkbox") field.checked = field.defaultChecked;
    else if (field === document.activeElement || field.type === "file") continue;
    else if (field.options) for (const option of field.options) option.selected = option.defaultSelected;
    else field.value = field.defaultValue;
  }
}
