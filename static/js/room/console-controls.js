// Reading the console's controls, and keeping them as the server drew them.

const slot = document.getElementById("console");

// A morph changes attributes, and a control that has been touched no longer follows its own.
export function showAsDrawn() {
  for (const control of slot.querySelectorAll("input, select")) {
    if (control.matches("select")) {
      const index = Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
      if (control.selectedIndex !== index) control.selectedIndex = index;
    } else if (control.matches("[type=checkbox], [type=radio]")) control.checked = control.defaultChecked;
    else if (control.name !== "faces" && control !== document.activeElement) control.value = control.defaultValue;
  }
}

// On a phone, tiles, weapons and components are in rows that scroll sideways.
const revealed = new WeakSet();
export function revealChosen() {
  for (const chosen of slot.querySelectorAll("#tiles [aria-pressed=true], :is(.weapon, .component):has(:checked)")) {
    if (revealed.has(chosen)) continue;
    for (const other of chosen.parentElement.children) revealed.delete(other);
    revealed.add(chosen);
    const [box, row] = [chosen, chosen.parentElement].map((element) => element.getBoundingClientRect());
    if (box.left < row.left || box.right > row.right) chosen.parentElement.scrollLeft += box.left - row.left - 24;
  }
}

export function valueOf(control) {
  const group = control.closest("[data-several]");
  if (group) return [...group.querySelectorAll(":checked")].map((box) => box.value);
  return control.type === "checkbox" ? control.checked : control.value;
}
