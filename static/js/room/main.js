// The room's scripts. Each module wires itself up.

import "./dialog.js";
import "./log.js";
import "./socket.js";
