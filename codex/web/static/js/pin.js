// The pin lives on the server. This keeps every button on the page in step with it.

import { addressOf } from "./address.js";
import { get, send } from "./api.js";
import { announce, byId, complain, el, fill, icon, warnings } from "./dom.js";

const POLL_MILLISECONDS = 3000;
const EMPTY = "This view shows nothing, so there is nothing to pin.";
const FACES = {
  off: ["pin", "Pin", "Pin graph (send with messages)"],
  on: ["pin-off", "Unpin", "Unpin graph (stop sending with messages)"],
  changed: ["pin", "Pin again", "An earlier state of this view is pinned. Pin what is shown now"],
};

const views = new WeakMap();
let state = { pinned: null };
let changes = 0;
let moving = false;

/** For a named graph. `from` names a conversation's graph instead. */
export function pinButton(name, { from } = {}) {
  return button(name, () => move(from ?? { name }));
}

/** For a view, which is saved under `name` first. `shown` gives its `title` and `graph` now. */
export function viewPinButton(name, shown) {
  const save = () => {
    const { title, graph } = shown();
    if (!graph?.nodes.length) throw new Error(EMPTY);
    return send("POST", "graphs", { name, title, graph, view: digest(graph) });
  };
  return button(name, () => move({ name }, save), shown);
}

/** To be called when a view has changed what it shows. */
export const repaintPins = () => document.querySelectorAll(".pin-button").forEach(paint);

function button(name, pin, shown) {
  const made = el("button.pin-button", { "data-graph": name });
  views.set(made, shown);
  made.addEventListener("click", async (event) => {
    if (moving || event.detail > 1) return;
    moving = true;
    made.ariaBusy = "true";
    await (made.dataset.pinned === "true" ? move({ name: null }) : pin());
    made.ariaBusy = "false";
    moving = false;
  });
  return paint(made);
}

async function move(request, save) {
  try {
    const saved = await save?.();
    const moved = await send("PUT", "pin", request);
    changes += 1;
    await refreshPin();
    announce(moved.data.pinned ? `Pinned ${moved.data.pinned}` : "Unpinned");
    const told = [...(saved?.warnings ?? []), ...moved.warnings];
    if (told.length) complain({ message: told.join(". ") });
  } catch (error) {
    complain(error);
  }
}

/** A terminal or an MCP client may move the pin too. */
export function watchPin() {
  show(state);
  setInterval(() => document.hidden || refreshPin(), POLL_MILLISECONDS);
  addEventListener("focus", refreshPin);
}

export async function refreshPin() {
  const before = changes;
  try {
    const [about, pin] = await Promise.all([get("workspace"), get("pin")]);
    fill(byId("workspace"), about.data.name);
    const found = { ...pin.data, warnings: pin.warnings };
    if (before === changes && JSON.stringify(found) !== JSON.stringify(state)) show(found);
  } catch (error) {
    // The view reports a lost server or token, but only this sees a damaged pin file.
    if (error.code === "bad_input") show({ pinned: null, warnings: [error.message] });
  }
}

function show(found) {
  state = found;
  const name = found.pinned;
  repaintPins();
  const chip = byId("pinned");
  Object.assign(chip, { hidden: !name, href: addressOf("graph", name), title: `Pinned: ${name}` });
  fill(chip.lastElementChild, name);
  const unpin = {
    "aria-label": `Unpin ${name}`,
    type: "button",
    onclick: () => move({ name: null }),
  };
  const carried = [
    icon("pin"),
    el("span", {}, "Every message carries ", el("b", {}, name)),
    el("button.quiet", unpin, icon("close")),
  ];
  fill(byId("carried"), name ? carried : "No graph is pinned", warnings(found.warnings ?? []));
}

function paint(made) {
  let face = made.dataset.graph === state.pinned ? "on" : "off";
  const shown = views.get(made);
  if (face === "on" && shown && digest(shown().graph) !== state.view) face = "changed";
  if (made.dataset.face === face) return made;
  const [picture, text, title] = FACES[face];
  Object.assign(made.dataset, { face, pinned: face === "on" });
  made.title = title;
  return fill(made, icon(picture), text);
}

/** Tells one state of a view from another. */
function digest({ nodes = [], links = [] } = {}) {
  const text = JSON.stringify([nodes, links]);
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (sum * 257 + text.charCodeAt(at)) % (2 ** 44 - 17);
  return sum.toString(36);
}
