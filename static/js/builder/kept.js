// What this tab remembers of the design in hand, so that a reload loses nothing.

const { parts, member } = document.body.dataset;
const place = (name) => `${parts} ${member} ${name}`;

export const recall = (name) => JSON.parse(sessionStorage.getItem(place(name))) ?? [];

export function keep(name, list) {
  try {
    sessionStorage.setItem(place(name), JSON.stringify(list));
  } catch {
    sessionStorage.removeItem(place(name)); // it is full, and leaving still warns of unsent edits
  }
}
