// The parts of d3 that handle the mouse and touch. Each needs those before it.

import "../../vendor/d3/d3-dispatch.min.js";
import "../../vendor/d3/d3-timer.min.js";
import "../../vendor/d3/d3-color.min.js";
import "../../vendor/d3/d3-ease.min.js";
import "../../vendor/d3/d3-interpolate.min.js";
import "../../vendor/d3/d3-selection.min.js";
import "../../vendor/d3/d3-transition.min.js";
import "../../vendor/d3/d3-drag.min.js";
import "../../vendor/d3/d3-zoom.min.js";

export const { drag, pointer, select, zoom, zoomIdentity } = globalThis.d3;
