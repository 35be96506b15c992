// Keeps a stream of pointer moves to one message in flight, and always ends on the newest.

import { send } from "../socket.js";

export function latest(heard = () => {}) {
  let waiting;
  let busy = false;
  return async (fields) => {
    waiting = fields;
    while (waiting && !busy) {
      const sent = waiting;
      [waiting, busy] = [null, true];
      const [reply] = await Promise.all([send(sent, { quiet: true }), new Promise((done) => setTimeout(done, 40))]);
      busy = false;
      heard(reply, sent);
    }
  };
}
