// The room's dialog opens when something is put in #dialog-content.

const dialog = document.getElementById("dialog");
const content = document.getElementById("dialog-content");

new MutationObserver(() => {
  if (content.childElementCount && !dialog.open) dialog.showModal();
  if (!content.childElementCount) dialog.close();
  dialog.ariaLabel = content.querySelector("h1, h2")?.textContent ?? "Dialog";
}).observe(content, { childList: true });

dialog.addEventListener("close", () => dialog.open || content.replaceChildren());
dialog.addEventListener("room:done", ({ target }) => target.closest("[data-closes]") && dialog.close());
dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
