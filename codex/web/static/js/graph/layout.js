// Places nodes in a worker, so that the page answers meanwhile.

const WORKER = new URL("layout-worker.js", import.meta.url).href;
const policy = globalThis.trustedTypes?.createPolicy("layout", { createScriptURL: () => WORKER });

/**
 * Sets `x` and `y` on the picture's nodes, unless a view has. `aspect` is width over height.
 * Nodes stay at their earlier `places`, each `[id, x, y]`, and new ones settle among them.
 */
export async function layOut({ nodes, links }, aspect, signal, places = []) {
  const list = [...nodes.values()];
  const staying = places.filter(([id]) => nodes.has(id));
  const viewPlacesNewNodes = staying.length < list.length && list.every((node) => "x" in node);
  if (viewPlacesNewNodes) return;
  for (const [id, x, y] of staying) Object.assign(nodes.get(id), { x, y });
  if (list.every((node) => "x" in node)) return;
  const worker = new Worker(policy?.createScriptURL("") ?? WORKER, { type: "module" });

  worker.postMessage({
    nodes: list.map(({ id, size, x, y }) => ({ id, size, fx: x, fy: y })),
    links: links.map(({ source, target }) => ({ source, target })),
    aspect,
  });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(list.forEach((n, i) => ([n.x, n.y] = data[i])));
    worker.onerror = () => reject(new Error("The graph could not be laid out."));
    signal?.addEventListener("abort", () => reject(signal.reason));
  }).finally(() => worker.terminate());
}
