// Keeps the notes on a page up to date, and never replaces what its reader has typed.

const POLL = 2000; // milliseconds

const plain = (text) => text.replace(/\r\n?/g, "\n").trim(); // as MergingForm compares it

function updateField(field, text) {
  const carrier = field.form.elements.opened;
  const opened = JSON.parse(carrier.value);
  const isEdited = ![opened[field.name], text].includes(plain(field.value));
  if (!isEdited && text !== opened[field.name]) {
    const { selectionStart, selectionEnd, scrollTop } = field;
    Object.assign(field, { value: text, selectionStart, selectionEnd, scrollTop });
    carrier.value = JSON.stringify({ ...opened, [field.name]: text });
  }
  showTheirs(field, isEdited && text !== opened[field.name] ? text || "(empty)" : "");
}

function showTheirs(field, text) {
  let notice = field.parentElement.querySelector(".theirs");
  if (!text) return notice?.remove();
  if (!notice) {
    notice = Object.assign(document.createElement("p"), { className: "notice prose theirs", role: "status" });
    field.parentElement.append(notice);
  }
  setText(notice, `Someone has just saved this. When you save, your lines are merged with theirs.\n\n${text}`);
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text; // which would drop a selection
}

function updateText(paragraph, text) {
  setText(paragraph, text || (paragraph.dataset.empty ?? ""));
  paragraph.closest("[data-hide-if-empty]")?.toggleAttribute("hidden", !text);
}

async function poll() {
  const source = document.querySelector("[data-notes]");
  if (!source || document.hidden) return;
  const response = await fetch(source.dataset.notes);
  if (response.status === 404) delete source.dataset.notes; // its reader has left the table
  if (!response.ok) return;
  const latest = await response.json();
  if (!source.isConnected) return; // it was saved and drawn again meanwhile
  for (const note of document.querySelectorAll("[data-note]")) {
    const text = latest[note.dataset.note];
    if (text !== undefined) (note.form ? updateField : updateText)(note, plain(text));
  }
}

async function keepPolling() {
  await poll().catch(() => {}); // offline: try again
  setTimeout(keepPolling, POLL);
}

setTimeout(keepPolling, POLL);
