// The board. These modules hold no rules: they say where the pointer is, and the server answers.

import "./gestures.js";
import "./keys.js";
import "./marks.js";
import "./names.js";
import "./shots.js";
