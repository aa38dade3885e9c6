// The interactive graph: what is shown and lit, and the part that is in view.

import { words } from "../dom.js";
import { drag, pointer, select, zoom, zoomIdentity } from "./d3.js";
import { boundsOf, join, linkAt, nodeAt, project } from "./geometry.js";
import { paint } from "./paint.js";
import { pairKey } from "./picture.js";

const MARGIN = 60;
const MAX_FITTED_ZOOM = 1.4;
const CLICK_DISTANCE = 4;

export class Drawing {
  /** The nodes and links that the filters let through. */
  nodes = [];
  links = [];
  #picture = { nodes: new Map(), links: [] };
  #canvas;
  #zoom = zoom().scaleExtent([0.02, 8]).clickDistance(CLICK_DISTANCE);
  #view = zoomIdentity;
  #current;
  #frame = null;
  #moved = false;

  /** `handlers` are `node(id)`, `link(link)`, `open(id)` and `background()`. */
  constructor(canvas, handlers) {
    this.#canvas = canvas;
    this.#listen(handlers);
    addEventListener("themechange", () => this.#repaint());
    new ResizeObserver(() => (this.#moved ? this.#repaint() : this.fit())).observe(canvas);
  }

  /** The zoom and the pan, and whether the user chose them. */
  get view() {
    const { k, x, y } = this.#view;
    return { k, x, y, moved: this.#moved };
  }

  get places() {
    return [...this.#picture.nodes.values()].map(({ id, x, y }) => [id, x, y]);
  }

  /** An earlier `view` is kept, unless it was only fitted and no longer shows everything. */
  show(picture, view) {
    const wasEmpty = !this.#picture.nodes.size;
    this.#picture = picture;
    [this.nodes, this.links] = [[...picture.nodes.values()], picture.links];
    join(picture.links, picture.nodes);
    for (const node of this.nodes) node.pull = 0;
    for (const { from, to } of this.links) {
      from.pull += Math.sign(to.y - from.y);
      to.pull += Math.sign(from.y - to.y);
    }
    this.light();
    if (view?.moved) {
      const transform = zoomIdentity.translate(view.x, view.y).scale(view.k);
      this.#zoom.transform(select(this.#canvas), transform);
    } else if (!view || wasEmpty || !this.#areInView(this.nodes)) this.fit();
  }

  filter(nodes, links) {
    [this.nodes, this.links] = [nodes, links];
    this.#changed();
  }

  /**
   * Lights `ids`, and the links in `steps` or else all between them. The rest is dimmed.
   * With only `current`, lights that node and its neighbours.
   */
  light({ current, ids, steps } = {}, { reveal = true } = {}) {
    const { nodes, links } = this.#picture;
    const wanted = new Set((ids ?? [current]).filter((id) => nodes.has(id)));
    const lit = new Set(wanted);
    for (const link of links) {
      const { source, target } = link;
      link.lit = ids
        ? wanted.has(source) && wanted.has(target) && (steps?.has(pairKey(source, target)) ?? true)
        : wanted.has(source) || wanted.has(target);
      link.dim = wanted.size > 0 && !link.lit;
      if (link.lit) lit.add(source).add(target);
    }
    for (const node of nodes.values()) {
      node.lit = lit.has(node.id);
      node.dim = wanted.size > 0 && !node.lit;
    }
    this.#current = nodes.get(current);
    this.#changed();
    const chosen = [...wanted].map((id) => nodes.get(id));
    if (reveal && !this.#areInView(chosen)) this.#frameAround(chosen, this.#view.k);
  }

  fit() {
    this.#frameAround(this.nodes, MAX_FITTED_ZOOM);
    this.#moved = false;
  }

  zoom(factor) {
    const at = this.#current?.at;
    this.#zoom.scaleBy(select(this.#canvas), factor, at && [at.x, at.y]);
  }

  pan(x, y) {
    this.#zoom.translateBy(select(this.#canvas), x / this.#view.k, y / this.#view.k);
  }

  #listen(handlers) {
    const canvas = this.#canvas;
    const under = (event) => {
      const point = pointer(event, canvas);
      const node = nodeAt(this.nodes, point);
      return { node, link: node ? null : linkAt(this.links, point) };
    };
    const moving = drag()
      .container(canvas)
      .clickDistance(CLICK_DISTANCE)
      .subject(({ x, y }) => {
        const node = nodeAt(this.nodes, [x, y]);
        return node && { node, ...node.at };
      })
      .on("drag", ({ subject: { node }, x, y }) => {
        [node.x, node.y] = this.#view.invert([x, y]);
        this.#moved = true;
        this.#repaint();
      });
    this.#zoom.on("zoom", ({ transform }) => {
      [this.#view, this.#moved] = [transform, true];
      this.#repaint();
    });
    select(canvas).call(moving).call(this.#zoom).on("dblclick.zoom", null);
    canvas.addEventListener("click", (event) => {
      const { node, link } = under(event);
      if (node) handlers.node(node.id);
      else if (link) handlers.link(link);
      else handlers.background();
    });
    canvas.addEventListener("dblclick", (event) => {
      const { node } = under(event);
      if (node) handlers.open(node.id);
    });
    canvas.addEventListener("mousemove", (event) => {
      const { node, link } = under(event);
      canvas.classList.toggle("pointing", Boolean(node ?? link));
      canvas.title = node?.name ?? words(link?.label ?? "");
    });
  }

  #changed() {
    const worth = (node) =>
      node.degree + 1e6 * (4 * (node === this.#current) + 2 * node.lit + Boolean(node.mark));
    this.nodes = this.nodes.toSorted((one, other) => worth(other) - worth(one));
    this.#repaint();
  }

  #repaint() {
    project(this.nodes, this.#view);
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      paint(this.#canvas, this.nodes, this.links, this.#current);
    });
  }

  #areInView(nodes) {
    const { clientWidth, clientHeight } = this.#canvas;
    const inView = ({ at: { x, y } }) => x > 0 && y > 0 && x < clientWidth && y < clientHeight;
    return nodes.every(inView);
  }

  #frameAround(nodes, mostZoom) {
    const { clientWidth, clientHeight } = this.#canvas;
    if (!nodes.length || !clientWidth || !clientHeight) return;
    const { x, y, width, height } = boundsOf(nodes);
    const room = (size) => Math.max(size - 2 * MARGIN, size / 2);
    const k = Math.min(room(clientWidth) / width, room(clientHeight) / height, mostZoom);
    const view = zoomIdentity
      .translate(clientWidth / 2, clientHeight / 2)
      .scale(k)
      .translate(-x, -y);
    this.#zoom.transform(select(this.#canvas), view);
  }
}
