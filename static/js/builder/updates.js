// Shows other editors' changes: at once when the socket tells of one, and else within seconds.

import { refresh, state, waiting } from "./server.js";

const POLL = 3000; // milliseconds

function listen() {
  const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
  socket.onopen = refresh;
  socket.onmessage = ({ data }) => Number(data) > Number(state().revision) && refresh();
  socket.onclose = () => document.body.dataset.fault === "shut-out" || setTimeout(listen, POLL);
}

export function followOthers() {
  listen();
  setInterval(() => document.hidden || waiting().length || refresh(), POLL);
}
