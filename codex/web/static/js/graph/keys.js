// The graph by keyboard.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN = 80;

export const ZOOM_STEP = 1.3;

/** `selection` has `id`, `choose(id)`, `enter()` and `clear()`. */
export function steerByKeys(container, drawing, selection) {
  const commands = {
    "+": () => drawing.zoom(ZOOM_STEP),
    "=": () => drawing.zoom(ZOOM_STEP),
    "-": () => drawing.zoom(1 / ZOOM_STEP),
    0: () => drawing.fit(),
    Enter: () => selection.enter(),
    Escape: () => selection.clear(),
  };
  container.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = DIRECTIONS[event.key];
    if (direction && event.shiftKey) drawing.pan(-PAN * direction[0], -PAN * direction[1]);
    else if (direction) {
      const next = nextNode(drawing.nodes, selection.id, direction);
      if (next) selection.choose(next.id);
    } else if (commands[event.key]) commands[event.key]();
    else return;
    event.preventDefault();
  });
}

/** The nearest node in a direction, or the best connected one to begin with. */
function nextNode(nodes, currentId, [dx, dy]) {
  const from = nodes.find((node) => node.id === currentId);
  const cost = (node) => {
    if (!from) return -node.degree;
    const [x, y] = [node.x - from.x, node.y - from.y];
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 2 * Math.abs(x * dy + y * dx) : Infinity;
  };
  const reachable = nodes.filter((node) => cost(node) < Infinity);
  return reachable.sort((one, other) => cost(one) - cost(other))[0];
}
