// What the server said of a field goes once the field is changed, as does a notice about its form.

document.addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  target.closest(".field")?.querySelector(".errorlist")?.remove();
  for (const notice of document.querySelectorAll("[data-about-form]")) {
    if (notice.dataset.aboutForm === target.form?.id) notice.remove();
  }
});
