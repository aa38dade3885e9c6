// The pin lives on the server. This keeps every button on the page in step with it.

import { addressOf } from "./address.js";
import { get, send } from "./api.js";
import { announce, byId, complain, el, fill, icon } from "./dom.js";

const POLL_MILLISECONDS = 3000;

let pinned = null;
let changes = 0;

/** `save` stores a view under `name` first. `from` names a conversation's graph instead. */
export function pinButton(name, { save, from } = {}) {
  const button = el("button.pin-button", { "data-graph": name });
  button.addEventListener("click", async () => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    await (pinned === name ? move({ name: null }) : move(from ?? { name }, save));
    button.ariaBusy = "false";
  });
  return paint(button);
}

async function move(request, save) {
  try {
    await save?.();
    const { data } = await send("PUT", "pin", request);
    changes += 1;
    show(data.pinned);
    announce(data.pinned ? `Pinned ${data.pinned}` : "Unpinned");
  } catch (error) {
    complain(error);
  }
}

/** A terminal or an MCP client may move the pin too. */
export function watchPin() {
  show(null);
  setInterval(() => document.hidden || refreshPin(), POLL_MILLISECONDS);
  addEventListener("focus", refreshPin);
}

export async function refreshPin() {
  const before = changes;
  try {
    const { data } = await get("workspace");
    fill(byId("workspace"), data.name);
    if (before === changes && data.pinned !== pinned) show(data.pinned);
  } catch (error) {
    // The view reports a lost server or token, but only this sees a damaged pin file.
    if (error.code === "bad_input") fill(byId("carried"), error.message);
  }
}

function show(name) {
  pinned = name;
  document.querySelectorAll(".pin-button").forEach(paint);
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
  fill(byId("carried"), name ? carried : "No graph is pinned");
}

function paint(button) {
  const on = button.dataset.graph === pinned;
  button.dataset.pinned = on;
  button.title = on ? "Unpin graph (stop sending with messages)" : "Pin graph (send with messages)";
  return fill(button, icon(on ? "pin-off" : "pin"), on ? "Unpin" : "Pin");
}
