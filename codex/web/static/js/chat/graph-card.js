// A graph in the conversation: a sketch of it, and its pin button.

import { addressOf } from "../address.js";
import { get } from "../api.js";
import { counted, el } from "../dom.js";
import { layOut } from "../graph/layout.js";
import { pictureOf } from "../graph/picture.js";
import { pinButton } from "../pin.js";

const [WIDTH, HEIGHT, MARGIN] = [720, 260, 28];
const SKETCHED_NODES = 120;

export function graphCard(conversation, { number, name, nodes, links }) {
  const canvas = el("canvas", { width: WIDTH, height: HEIGHT, "aria-hidden": "true" });
  const seen = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    seen.disconnect();
    sketch(canvas, conversation, number).catch(() => canvas.remove()); // View says what is wrong.
  });
  seen.observe(canvas);
  const size = `${counted(nodes, "node")} · ${counted(links, "link")}`;
  return el(
    "div.graph-card",
    { role: "group", "aria-label": `Graph ${number}` },
    canvas,
    el(
      "div",
      {},
      el("span.name", {}, `Graph ${number}`, el("small", {}, size)),
      el("a.button", { href: addressOf("chat", conversation, { version: number }) }, "View"),
      pinButton(name, { from: { conversation, number } }),
    ),
  );
}

async function sketch(canvas, of, version) {
  const { data } = await get("views/chat", { of, version, limit: SKETCHED_NODES });
  const picture = pictureOf(data.graph);
  await layOut(picture, WIDTH / HEIGHT);
  const nodes = [...picture.nodes.values()];
  const reach = (axis) => Math.max(1, ...nodes.map((node) => Math.abs(node[axis])));
  const scale = Math.min(
    (WIDTH / 2 - MARGIN) / reach("x"),
    (HEIGHT / 2 - MARGIN) / reach("y"),
    1.4,
  );
  const pen = canvas.getContext("2d");
  pen.setTransform(scale, 0, 0, scale, WIDTH / 2, HEIGHT / 2);
  Object.assign(pen, { strokeStyle: "#8892a680", lineWidth: 2 / scale });
  for (const link of picture.links) {
    const [from, to] = [picture.nodes.get(link.source), picture.nodes.get(link.target)];
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
  }
  pen.stroke();
  for (const { x, y, size, colour } of nodes) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, Math.max(size / 2, 4 / scale), 0, 2 * Math.PI);
    pen.fill();
  }
}
