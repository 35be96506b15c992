// A page that is left open in an ended room goes along when a new battle starts.

const link = () => document.querySelector("#ended [data-next-battle]");
const number = () => Number(link()?.pathname.match(/\d+/) ?? 0);
// One that was already open as this room ended, or as this page loaded, is only offered.
let known = document.querySelector("#ended p") ? number() : Infinity;

function follow() {
  if (number() > known) {
    document.dispatchEvent(new CustomEvent("room:leaving", { detail: link().pathname }));
    location.assign(link().pathname + location.search);
  }
  known = document.querySelector("#ended p") ? number() : Infinity;
}

document.addEventListener("room:changed", follow);
document.addEventListener("room:refreshed", follow);
