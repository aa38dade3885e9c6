// Fetches the view that the address names, and joins its list, drawing and details.

import { addressOf, currentAddress, go } from "./address.js";
import { get } from "./api.js";
import { byId, counted, empty, failed, fill } from "./dom.js";
import { latestOnly, loading, pages, warnings } from "./dom.js";
import { Drawing } from "./graph/drawing.js";
import { noFilters, showFilters, sifted } from "./graph/filters.js";
import { steerByKeys, ZOOM_STEP } from "./graph/keys.js";
import { layOut } from "./graph/layout.js";
import { pictureOf } from "./graph/picture.js";
import { currentRevision } from "./live.js";
import { inPlace, placeNow, recall, remember, returnTo } from "./memory.js";
import { pinButton, repaintPins, viewPinButton } from "./pin.js";
import { selectionIn } from "./selection.js";
import { around, overview, search } from "./views/browse.js";
import { conflicts } from "./views/conflicts.js";
import { facilities } from "./views/facilities.js";
import { impact } from "./views/impact.js";
import { chat, graph } from "./views/named.js";
import { work } from "./views/work.js";

const VIEWS = new Map(
  Object.entries({ work, overview, search, around, impact, conflicts, facilities, graph, chat }),
);
const SLOW_MILLISECONDS = 4000;
const SLOW = "Still working. Starting the database and reading a new workspace can take a minute.";
const NOTHING = { nodes: new Map(), links: [] };

const nextSignal = latestOnly();
const main = document.querySelector("main");
/** The view on show. It has an `answer` once it is drawn. */
let shown = { picture: NOTHING };

export const drawing = new Drawing(byId("canvas"), {
  node: (id) => selection.choose(id),
  background: () => selection.clear(),
  open: (id) => go(addressOf("around", shown.picture.nodes.get(id).entity ?? id)),
  link: (link) => selection.chooseLink(link),
});
const selection = selectionIn(drawing, () => shown);
steerByKeys(byId("canvas"), drawing, selection);
byId("zoom-in").addEventListener("click", () => drawing.zoom(ZOOM_STEP));
byId("zoom-out").addEventListener("click", () => drawing.zoom(1 / ZOOM_STEP));
byId("zoom-fit").addEventListener("click", () => drawing.fit());
byId("deselect").addEventListener("click", () => selection.clear());
byId("narrow").addEventListener("input", ({ target }) => {
  shown.filters.text = target.value;
  if (shown.answer) applyFilters();
});
addEventListener("pagehide", keepState);

export async function showView() {
  keepState();
  const signal = nextSignal();
  begin();
  const slow = setTimeout(() => signal.aborted || setState(loading(SLOW)), SLOW_MILLISECONDS);
  try {
    const revision = await currentRevision();
    signal.throwIfAborted();
    shown.revision = revision;
    await load(signal);
  } catch (error) {
    if (!signal.aborted) setState(failed(error, showView));
  } finally {
    clearTimeout(slow);
  }
  if (!signal.aborted) main.ariaBusy = "false";
}

/** Brings the view on show up to a revision of the files. False if it could not. */
export async function catchUp(revision) {
  if (main.ariaBusy === "true" || revision === shown.revision) return true;
  const [signal, own] = [nextSignal(), shown];
  try {
    await load(signal);
    own.revision = revision;
  } catch (error) {
    if (signal.aborted) return true;
    if (own.answer && error.code !== "not_found") {
      fill(byId("warnings"), warnings([`This view is out of date: ${error.message}`]));
      own.text = null;
    } else {
      keepState();
      begin();
      setState(failed(error, showView));
      main.ariaBusy = "false";
    }
    if (!["not_found", "usage", "bad_input"].includes(error.code)) return false;
    shown.revision = revision; // Only another change can mend these.
  }
  return true;
}

function begin() {
  const address = currentAddress();
  const view = VIEWS.get(address.view) ?? { title: () => "Unknown view" };
  const key = addressOf(address.view, address.of, { version: address.version, as: address.as });
  const saved = recall(key);
  const isBoard = Boolean(view.board) && address.as !== "graph";
  shown = { key, address, view, saved, isBoard, picture: NOTHING };
  shown.filters = saved.filters ?? noFilters();
  pages.clear();
  for (const [name, count] of saved.pages ?? []) pages.set(name, count);

  main.ariaBusy = "true";
  document.body.classList.toggle("board", isBoard);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.view === address.view ? "page" : null;
  }
  for (const id of ["list", "counts", "pin-slot", "warnings", "filters"]) fill(byId(id));
  fill(byId("modes"), view.modes?.(address));
  Object.assign(byId("narrow"), { hidden: !view.narrows, value: shown.filters.text });
  byId("narrow").placeholder = view.narrows ?? "";
  drawing.show(NOTHING);
  selection.clear();
  setTitle(view.title({ of: "", ...address }) || "Named graphs");
  setState(loading("Loading…"));
}

async function load(signal) {
  const { view, saved } = shown;
  const address = { ...shown.address };
  const { of, limit, version } = address;
  const answer = await (view.fetch?.(address, signal) ??
    get(`views/${encodeURIComponent(address.view)}`, { of, limit, version }, signal));
  signal.throwIfAborted();
  if (address.isFirstScreen && !shown.answer && !answer.data.result.has_work) {
    history.replaceState(null, "", addressOf("overview"));
    return void showView();
  }
  const text = JSON.stringify(answer);
  if (text === shown.text) return void selection.resume(); // Its details may have changed.

  const picture = pictureOf(answer.data.graph);
  view.mark?.(picture, answer.data.result);
  if (!shown.isBoard) {
    const { clientWidth, clientHeight } = byId("canvas");
    const places = shown.answer ? drawing.places : saved.places;
    await layOut(picture, clientWidth / clientHeight || 1, signal, places);
  }
  const isFirst = !shown.answer;
  Object.assign(shown, { answer, text, picture, result: answer.data.result, asked: address });
  if (!isFirst) {
    inPlace(() => present(true));
    return void selection.resume();
  }
  present(false);
  const start = view.start && { id: view.start(shown.result) };
  const described = selection.resume(saved.chosen ?? start ?? {});
  returnTo({ ...saved.place, focus: null });
  // What had the focus may be among the details.
  if (saved.place) Promise.resolve(described).then(() => signal.aborted || returnTo(saved.place));
}

function present(again) {
  const { asked: address, view, answer, result, picture, isBoard, saved } = shown;
  setTitle(view.title(address, result));
  fill(byId("warnings"), warnings(answer.warnings));
  drawing.show(isBoard ? NOTHING : picture, again ? drawing.view : saved.view);
  showFilters(byId("filters"), isBoard ? NOTHING : picture, shown.filters, applyFilters);
  applyFilters();

  const name = picture.nodes.size ? (view.isNamed ? result.name : nameFor(address)) : null;
  if (name === shown.pinName) return;
  shown.pinName = name;
  const pinning = view.pinning?.(address);
  const button = () => (pinning ? pinButton(name, pinning) : viewPinButton(name, snapshot));
  fill(byId("pin-slot"), name && button());
}

/** The drawing, the list, the counts and the pin all show the same part. */
function applyFilters() {
  const { asked: address, view, answer, result, picture, isBoard, filters } = shown;
  const part = (shown.part = sifted(picture, filters));
  const [nodes, links] = [[...part.nodes.values()], part.links];
  const { choose, light } = selection;
  const list = isBoard ? view.board : view.list;
  const { complete } = answer;
  fill(byId("list"), list({ result, complete, picture: part, whole: picture, choose, light }));
  selection.markRows();
  const size = `${counted(nodes.length, "node")} · ${counted(links.length, "link")}`;
  fill(byId("counts"), !isBoard && picture.nodes.size > 0 && size);
  if (!isBoard) drawing.filter(nodes, links);
  if (isBoard) setState(null);
  else if (!picture.nodes.size) setState(empty(...view.empty(address, result, answer)));
  else setState(!nodes.length && empty("The filters hide every node"));
  repaintPins();
}

function snapshot() {
  const { asked, view, answer, result, part } = shown;
  // The saved copy outlives this page's warnings.
  const caveats = answer.warnings.length ? { warnings: answer.warnings } : {};
  const visible = { nodes: fieldsOf([...part.nodes.values()]), links: fieldsOf(part.links) };
  const graph = { ...answer.data.graph, ...visible, ...caveats };
  return { title: view.title(asked, result), graph };
}

function keepState() {
  if (!shown.answer) return;
  const { key, filters } = shown;
  const moved = drawing.view.moved ? { view: drawing.view, places: drawing.places } : {};
  const place = placeNow();
  remember(key, { filters, chosen: selection.state, pages: [...pages], place, ...moved });
}

const fieldsOf = (items) => items.filter((item) => !item.added).map((item) => item.fields);

/** One name for each view. The hash tells apart subjects that the name cannot spell. */
function nameFor({ view, of }) {
  if (!of) return `view-${view}`;
  const hash = [...of].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) % 36 ** 4, 7);
  const readable = of.replace(/[^a-z0-9.]+/gi, "-").slice(-40);
  return `view-${view}-${readable}-${hash.toString(36)}`.replace(/-+/g, "-");
}

function setTitle(title) {
  fill(byId("title"), title).title = title;
  document.title = `${title} · codex`;
}

function setState(state) {
  fill(byId("state"), state);
}
