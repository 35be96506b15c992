// The room's scripts. Each module wires itself up.

import "./console.js";
import "./console-orders.js";
import "./dialog.js";
import "./log.js";
import "./question.js";
import "./socket.js";
