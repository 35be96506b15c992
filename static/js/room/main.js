// The room's scripts. Each module wires itself up.

<<<<<<< HEAD
import "./console.js";
import "./console-orders.js";
import "./dialog.js";
import "./log.js";
import "./question.js";
=======
import "./board/main.js";
import "./dialog.js";
import "./log.js";
import "./sides.js";
>>>>>>> 1c2463a (Draw the battle on the board, with the order and the ships beside it)
import "./socket.js";
