// The interactive graph.

import cytoscape from "../../vendor/cytoscape/cytoscape.esm.min.js";
import { words } from "../dom.js";
import { drawLabels } from "./labels.js";
import { pairKey } from "./picture.js";
import { styleFor } from "./style.js";

const MARGIN = 64;
const MAX_FITTED_ZOOM = 1.35;
const MAX_NAMED_LINKS = 14;
const MANY_ELEMENTS = 1000;

export class Drawing {
  #cy;
  #container;
  #labels;
  #handlers;
  #nodes = new Map();
  #labelled = [];

  /** `handlers` are `node(id)`, `link(link)`, `open(id)` and `background()`. */
  constructor(container, labels, handlers) {
    this.#container = container;
    this.#labels = labels;
    this.#handlers = handlers;
    this.show({ nodes: new Map(), links: [] });
    addEventListener("themechange", () => this.#cy.style(styleFor(this.#cy.edges().length)));
    new ResizeObserver(() => this.#cy.resize()).observe(container);
  }

  show({ nodes, links }) {
    // Users' ids may hold anything, and Cytoscape gives some characters a meaning.
    const keys = new Map([...nodes.keys()].map((id, index) => [id, `n${index}`]));
    this.#cy?.destroy();
    const cy = (this.#cy = cytoscape({
      container: this.#container,
      elements: {
        nodes: [...nodes.values()].map((node) => ({
          data: { ...node, id: keys.get(node.id), node },
          position: { x: node.x, y: node.y },
        })),
        edges: links.map((link) => ({
          data: {
            ...link,
            source: keys.get(link.source),
            target: keys.get(link.target),
            label: words(link.label),
            dashed: link.added || link.confidence < 0.5,
            link,
          },
        })),
      },
      layout: { name: "preset", fit: false },
      style: styleFor(links.length),
      textureOnViewport: nodes.size + links.length > MANY_ELEMENTS,
      autounselectify: true,
      boxSelectionEnabled: false,
      minZoom: 0.03,
      maxZoom: 4,
    }));
    this.#nodes = new Map(cy.nodes().map((each) => [each.data("node").id, each]));
    this.#listen();
    this.#rankLabels();
    this.fit();
  }

  /** The nodes that the filters let through, with their places on the screen. */
  get visible() {
    const shown = this.#cy.nodes().not(".filtered");
    return shown.map((each) => ({ ...each.data("node"), ...each.renderedPosition() }));
  }

  filter(keepsNode, keepsLink) {
    this.#cy.batch(() => {
      for (const each of this.#cy.elements()) {
        const kept = each.isNode() ? keepsNode(each.data("node")) : keepsLink(each.data("link"));
        if (each.hasClass("filtered") === kept) each.toggleClass("filtered", !kept);
      }
    });
    this.#rankLabels();
  }

  /**
   * Lights `ids`, and the links in `steps` or else all between them. The rest is dimmed.
   * With only `current`, lights that node and its neighbours.
   */
  light({ current, ids, steps } = {}) {
    const cy = this.#cy;
    const own = this.#nodes.get(current);
    let lit = own?.closedNeighborhood() ?? cy.collection();
    if (ids) {
      const nodes = cy.collection(ids.map((id) => this.#nodes.get(id)).filter(Boolean));
      const onPath = ({ source, target }) => !steps || steps.has(pairKey(source, target));
      lit = nodes.union(nodes.edgesWith(nodes).filter((edge) => onPath(edge.data("link"))));
    }
    const named = lit.edges().length <= MAX_NAMED_LINKS;
    cy.batch(() => {
      for (const each of cy.elements()) {
        const on = lit.has(each);
        const wanted = {
          lit: on,
          dim: !on && lit.nonempty(),
          named: on && named && each.isEdge(),
          current: each === own,
        };
        for (const [name, value] of Object.entries(wanted)) {
          if (each.hasClass(name) !== value) each.toggleClass(name, value);
        }
      }
    });
    this.#rankLabels();
    this.#reveal(ids ? lit.nodes() : own);
  }

  fit(elements = this.#cy.nodes().not(".filtered")) {
    if (elements.empty()) return;
    this.#cy.fit(elements, MARGIN);
    if (this.#cy.zoom() > MAX_FITTED_ZOOM) this.#cy.zoom(MAX_FITTED_ZOOM).center(elements);
  }

  zoom(factor) {
    const cy = this.#cy;
    const middle = { x: cy.width() / 2, y: cy.height() / 2 };
    const renderedPosition = cy.nodes(".current").renderedPosition() ?? middle;
    cy.zoom({ level: cy.zoom() * factor, renderedPosition });
  }

  pan(x, y) {
    this.#cy.panBy({ x, y });
  }

  #listen() {
    const cy = this.#cy;
    cy.on("tap", ({ target }) => {
      this.#container.focus({ preventScroll: true, focusVisible: false });
      if (target === cy) this.#handlers.background();
      else if (target.isNode()) this.#handlers.node(target.data("node").id);
      else this.#handlers.link(target.data("link"));
    });
    cy.on("dbltap", "node", ({ target }) => this.#handlers.open(target.data("node").id));
    cy.on("mouseover mouseout", "node, edge", ({ type, target }) => {
      const over = type === "mouseover";
      this.#container.classList.toggle("pointing", over);
      this.#container.title = over ? (target.data("name") ?? target.data("label")) : "";
    });
    cy.on("render", () => drawLabels(this.#labels, this.#labelled));
  }

  #rankLabels() {
    const worth = (each) =>
      each.data("degree") +
      1e6 * (4 * each.hasClass("current") + 2 * each.hasClass("lit") + Boolean(each.data("mark")));
    const shown = this.#cy.nodes().not(".filtered").toArray();
    this.#labelled = shown.sort((one, other) => worth(other) - worth(one));
    this.#cy.forceRender();
  }

  #reveal(nodes) {
    if (!nodes?.length) return;
    const [box, view] = [nodes.boundingBox(), this.#cy.extent()];
    if (box.w > view.w || box.h > view.h) this.fit(nodes);
    else if (box.x1 < view.x1 || box.x2 > view.x2 || box.y1 < view.y1 || box.y2 > view.y2) {
      this.#cy.center(nodes);
    }
  }
}
