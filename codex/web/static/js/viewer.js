// Fetches the view that the address names, and joins its list, drawing and details.

import { addressOf, currentAddress, go } from "./address.js";
import { get, send } from "./api.js";
import { clearDetails, showEntity, showLink, showNode } from "./details.js";
import { announce, byId, counted, empty, failed, fill } from "./dom.js";
import { latestOnly, loading, warnings } from "./dom.js";
import { Drawing } from "./graph/drawing.js";
import { showFilters } from "./graph/filters.js";
import { steerByKeys, ZOOM_STEP } from "./graph/keys.js";
import { layOut } from "./graph/layout.js";
import { pictureOf, typeName } from "./graph/picture.js";
import { openTab } from "./panel.js";
import { pinButton } from "./pin.js";
import { around, overview, search } from "./views/browse.js";
import { conflicts } from "./views/conflicts.js";
import { facilities } from "./views/facilities.js";
import { impact } from "./views/impact.js";
import { chat, graph } from "./views/named.js";

const VIEWS = new Map(
  Object.entries({ overview, search, around, impact, conflicts, facilities, graph, chat }),
);
const SLOW_MILLISECONDS = 4000;
const SLOW = "Still working. Starting the database and reading a new workspace can take a minute.";
const NOTHING = { nodes: new Map(), links: [] };

const nextSignal = latestOnly();
let shown = { picture: NOTHING };

const selection = {
  id: null,
  choose(id, lit = shown.view.lit?.(id, shown.result)) {
    const node = shown.picture.nodes.get(id);
    setCurrent(id, lit);
    (shown.view.isNamed ? showNode : showEntity)(id, shown.picture, selection.choose);
    openTab("details");
    if (node) announce(`${node.name}, ${typeName(node.type)}, ${counted(node.degree, "link")}`);
  },
  enter() {
    openTab("details");
    byId("details").focus();
  },
  clear() {
    setCurrent(null);
    clearDetails();
  },
};

export const drawing = new Drawing(byId("canvas"), {
  node: selection.choose,
  background: selection.clear,
  open: (id) => go(addressOf("around", shown.picture.nodes.get(id).entity ?? id)),
  link(link) {
    setCurrent(null, { ids: [link.source, link.target] });
    showLink(link, shown.picture, selection.choose);
    openTab("details");
  },
});
steerByKeys(byId("canvas"), drawing, selection);
byId("zoom-in").addEventListener("click", () => drawing.zoom(ZOOM_STEP));
byId("zoom-out").addEventListener("click", () => drawing.zoom(1 / ZOOM_STEP));
byId("zoom-fit").addEventListener("click", () => drawing.fit());

export async function showView() {
  const signal = nextSignal();
  const address = currentAddress();
  const view = VIEWS.get(address.view) ?? { title: () => "Unknown view" };
  begin(address, view);
  const slow = setTimeout(() => signal.aborted || setState(loading(SLOW)), SLOW_MILLISECONDS);
  try {
    const { of, limit, version } = address;
    const answer = await (view.fetch?.(address, signal) ??
      get(`views/${encodeURIComponent(address.view)}`, { of, limit, version }, signal));
    const picture = pictureOf(answer.data.graph);
    view.mark?.(picture, answer.data.result);
    const { clientWidth, clientHeight } = byId("canvas");
    await layOut(picture, clientWidth / clientHeight || 1, signal);
    present(address, view, answer, picture);
  } catch (error) {
    if (signal.aborted) return;
    setState(failed(error, showView));
  } finally {
    clearTimeout(slow);
  }
  document.querySelector("main").ariaBusy = "false";
}

function begin(address, view) {
  shown = { view, picture: NOTHING };
  document.querySelector("main").ariaBusy = "true";
  for (const id of ["list", "counts", "pin-slot", "warnings", "filters"]) fill(byId(id));
  drawing.show(NOTHING);
  selection.clear();
  setTitle(view.title({ of: "", ...address }) || "Named graphs");
  setState(loading("Loading…"));
}

function present(address, view, answer, picture) {
  const { result, graph } = answer.data;
  shown = { view, result, picture };
  const title = view.title(address, result);
  setTitle(title);
  fill(byId("warnings"), warnings(answer.warnings));
  const light = (lit) => drawing.light(lit);
  fill(byId("list"), view.list({ result, picture, choose: selection.choose, light }));
  if (!picture.nodes.size) return setState(empty(...view.empty(address, result)));

  drawing.show(picture);
  let kept;
  showFilters(byId("filters"), picture, (keepsNode, keepsLink) => {
    const nodes = [...picture.nodes.values()].filter(keepsNode);
    const links = picture.links.filter(keepsLink);
    kept = { ...graph, nodes: fieldsOf(nodes), links: fieldsOf(links) };
    fill(byId("counts"), `${counted(nodes.length, "node")} · ${counted(links.length, "link")}`);
    drawing.filter(nodes, links);
    setState(!nodes.length && empty("The filters hide every node"));
  });

  const name = view.isNamed ? result.name : nameFor(address);
  // The saved copy outlives this page's warnings.
  const caveats = answer.warnings.length ? { warnings: answer.warnings } : {};
  const save = () => send("POST", "graphs", { name, title, graph: { ...kept, ...caveats } });
  fill(byId("pin-slot"), pinButton(name, view.pinning?.(address) ?? { save }));
  if (view.start) selection.choose(view.start(result));
}

const fieldsOf = (items) => items.filter((item) => !item.added).map((item) => item.fields);

/** One name for each view. The hash tells apart subjects that the name cannot spell. */
function nameFor({ view, of }) {
  if (!of) return `view-${view}`;
  const hash = [...of].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) % 36 ** 4, 7);
  const readable = of.replace(/[^a-z0-9.]+/gi, "-").slice(-40);
  return `view-${view}-${readable}-${hash.toString(36)}`.replace(/-+/g, "-");
}

function setCurrent(id, lit) {
  selection.id = id;
  drawing.light({ current: id, ...lit });
  for (const row of byId("list").querySelectorAll("[data-id]")) {
    row.ariaCurrent = row.dataset.id === id ? "true" : null;
  }
}

function setTitle(title) {
  fill(byId("title"), title).title = title;
  document.title = `${title} · codex`;
}

function setState(state) {
  fill(byId("state"), state);
}
