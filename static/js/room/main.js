// The room's scripts. Each module wires itself up.

import "./board/main.js";
import "./console-orders.js";
import "./console.js";
import "./dialog.js";
import "./log.js";
import "./next-battle.js";
import "./question.js";
import "./sides.js";
import "./socket.js";
