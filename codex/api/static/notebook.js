// A graph in a notebook's output, drawn as on the web page.

import "../../web/static/vendor/d3/d3-dispatch.min.js";
import "../../web/static/vendor/d3/d3-quadtree.min.js";
import "../../web/static/vendor/d3/d3-timer.min.js";
import "../../web/static/vendor/d3/d3-force.min.js";
import { asText, byId, el } from "../../web/static/js/dom.js";
import { Drawing } from "../../web/static/js/graph/drawing.js";
import { pictureOf, typeName } from "../../web/static/js/graph/picture.js";

const picture = pictureOf(JSON.parse(byId("graph").textContent));
const nodes = [...picture.nodes.values()];

// The web page does this in a worker, which a frame without an origin cannot load modules into.
function layOut() {
  const { d3 } = globalThis;
  const ticks = nodes.length > 150 ? 100 : 400;
  const springs = d3.forceLink(picture.links.map(({ source, target }) => ({ source, target })));
  const points = nodes.map(({ id, size }) => ({ id, size }));
  d3.forceSimulation(points)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force("link", springs.id(({ id }) => id).distance(90))
    .force("charge", d3.forceManyBody().strength(-450))
    .force("collide", d3.forceCollide(({ size }) => size / 2 + 24))
    .force("x", d3.forceX().strength(0.04))
    .force("y", d3.forceY().strength(0.18))
    .tick(ticks);
  points.forEach(({ x, y }, index) => Object.assign(nodes[index], { x, y }));
}

function describe(title, fields) {
  const rows = Object.entries(fields).flatMap(([name, value]) => [
    el("dt", {}, name),
    el("dd", {}, Array.isArray(value) ? value.map(asText).join(", ") : asText(value)),
  ]);
  byId("details").replaceChildren(el("h1", {}, title), el("dl", {}, ...rows));
}

function legend() {
  const types = [...new Set(nodes.map((node) => node.type))].sort();
  return types.map((type) => {
    const alike = nodes.filter((node) => node.type === type);
    const swatch = el("i", { style: { background: alike[0].colour } });
    return el("span", {}, swatch, `${typeName(type)} ${alike.length}`);
  });
}

function choose(id) {
  byId("canvas").focus({ preventScroll: true });
  const { name, fields } = picture.nodes.get(id);
  drawing.light({ current: id });
  describe(name, fields);
}

const drawing = new Drawing(byId("canvas"), {
  node: choose,
  open: choose,
  link({ source, target, label, fields }) {
    drawing.light({ ids: [source, target] });
    describe(asText(label), fields);
  },
  background() {
    byId("canvas").focus({ preventScroll: true });
    drawing.light();
    byId("details").replaceChildren();
  },
});

for (const node of nodes) if (node.fields.isStartingNode) node.mark = "accent";
layOut();
byId("legend").replaceChildren(...legend());
drawing.show(picture);

byId("in").onclick = () => drawing.zoom(1.3);
byId("out").onclick = () => drawing.zoom(1 / 1.3);
byId("fit").onclick = () => drawing.fit();
// The wheel scrolls the notebook until the graph is clicked.
addEventListener("wheel", (event) => document.hasFocus() || event.stopPropagation(), true);
globalThis.drawing = drawing;
