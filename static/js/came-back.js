// Back shows a form as it was first drawn, so the server would take its next press for a repeat.
// If another of our pages was shown meanwhile, the last press was answered, and the next is new.
// If none was, the answer was lost, and sending the form again must stay safe.

const KEY = "last-page";
const TOKEN = "input[name=csrfmiddlewaretoken]"; // which differs each time that a page is drawn
const page = document.querySelector(TOKEN)?.value ?? "";

function renew(token) {
  token.form.elements.returned?.remove();
  token.after(Object.assign(document.createElement("input"), { type: "hidden", name: "returned", value: Date.now() }));
}

addEventListener("pageshow", ({ persisted }) => {
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (cameBack && sessionStorage.getItem(KEY) !== page) document.querySelectorAll(`form ${TOKEN}`).forEach(renew);
  sessionStorage.setItem(KEY, page);
});
