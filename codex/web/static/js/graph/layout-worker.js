import "../../vendor/d3/d3-dispatch.min.js";
import "../../vendor/d3/d3-quadtree.min.js";
import "../../vendor/d3/d3-timer.min.js";
import "../../vendor/d3/d3-force.min.js";

const { forceSimulation, forceLink, forceManyBody, forceCollide, forceX, forceY } = globalThis.d3;

const TINY = 30;
const SMALL = 150;

onmessage = ({ data: { nodes, links, aspect } }) => {
  const small = nodes.length <= SMALL;
  const ticks = small ? 400 : 100;

  const springs = forceLink(links).id((node) => node.id);

  const repulsion = forceManyBody().strength(small ? -420 : -160);
  forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force("link", springs.distance(nodes.length <= TINY ? 115 : small ? 75 : 45))
    .force("charge", repulsion.theta(small ? 0.9 : 1.5))
    .force("collide", small ? forceCollide((node) => node.size / 2 + 26) : null)
    .force("x", forceX().strength(0.09 / aspect))
    .force("y", forceY().strength(0.09 * aspect))
    .tick(ticks);
  postMessage(nodes.map(({ x, y }) => [x, y]));
};
