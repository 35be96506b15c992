// The tool in hand, and the switches that change what it does.

import { state } from "./server.js";

export const tool = () => document.querySelector("[name=tool]:checked");
export const keel = () => Number(state().keel);
export const mirroring = () => document.getElementById("mirror").checked;
export const boxing = (event) => event.shiftKey || document.getElementById("rectangle").checked;

export function pickUp(name) {
  document.querySelector(`[name=tool][value="${name}"]`)?.click();
}
