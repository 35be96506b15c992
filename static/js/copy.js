// A [data-copy] button copies its own value, or else the field beside it.

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  // Over plain HTTP there is no navigator.clipboard, but a selection can still be copied.
  const field = document.createElement("textarea");
  field.className = "unseen";
  field.value = button.dataset.copy || button.previousElementSibling.value;
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();

  button.dataset.label ??= button.textContent;
  button.textContent = copied ? "Copied" : "Couldn’t copy";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
});
