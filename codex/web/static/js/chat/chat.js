// The chat panel. Conversations are saved by the server; the page remembers which is open.

import { get, stream } from "../api.js";
import { byId, el, empty, failed, fill, latestOnly, loading, prose, warnings } from "../dom.js";
import { Transcript } from "./transcript.js";

const [BUSY_ATTEMPTS, BUSY_MILLISECONDS] = [30, 500];

const [log, chooser, composer] = ["messages", "conversations", "composer"].map(byId);
const box = composer.querySelector("textarea");
const nextSignal = latestOnly();

let transcript = null;
let answering = null;

export function startChat() {
  chooser.addEventListener("change", () => open(chooser.value));
  byId("new-chat").addEventListener("click", () => open("").then(() => box.focus()));
  byId("stop").addEventListener("click", () => answering?.abort());
  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    if (box.value.trim() && !answering) ask(box.value);
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") answering?.abort();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    composer.requestSubmit();
  });
  reopenChat();
}

export const reopenChat = () => open(sessionStorage.getItem("conversation") ?? "");

async function open(conversation) {
  const signal = nextSignal();
  answering?.abort();
  transcript = null;
  allowTyping(false);
  fill(log, loading("Loading…"));
  try {
    const answer = await get("chat", { conversation }, signal);
    const { status, conversations, events } = answer.data;
    const options = conversations.map(({ id, title }) => el("option", { value: id }, title));
    fill(chooser, el("option", { value: "" }, "New conversation"), options);
    remember(conversation);
    transcript = new Transcript(log, conversation);
    log.append(warnings(answer.warnings) ?? "");
    for (const event of events) transcript.add(event);
    const hint = `${status.model} sees the pinned graph, and can use codex's tools.`;
    if (!status.ready) log.append(setup(status.problem));
    else if (!events.length) log.append(empty("Ask about your project", hint));
    allowTyping(status.ready);
  } catch (error) {
    if (signal.aborted) return;
    if (error.code === "not_found" && conversation) return open("");
    fill(
      log,
      failed(error, () => open(conversation)),
    );
  }
}

async function ask(message) {
  const own = transcript;
  const { signal } = (answering = new AbortController());
  const show = (event) => own === transcript && own.add(event);
  let started = false;
  if (!own.conversation) fill(log);
  box.value = "";
  showBusy(true);
  try {
    const request = { message, conversation: own.conversation || null };
    for await (const event of whenFree(request, signal)) {
      if (event.type === "started") {
        started = true;
        if (!own.conversation) adopt(own, event.conversation, message);
      }
      show(event);
    }
  } catch (error) {
    show(
      signal.aborted
        ? { type: "notice", message: "Stopped." }
        : { type: "error", message: error.message },
    );
  }
  if (!started) box.value ||= message;
  answering = null;
  showBusy(false);
}

/** An answer that was stopped holds its conversation until the model next says something. */
async function* whenFree(request, signal) {
  for (let attempt = 1; ; attempt++) {
    let busy = false;
    for await (const event of stream("chat", request, signal)) {
      busy = event.code === "busy" && attempt < BUSY_ATTEMPTS;
      if (!busy) yield event;
    }
    if (!busy) return;
    await new Promise((resolve) => setTimeout(resolve, BUSY_MILLISECONDS));
  }
}

function adopt(own, conversation, title) {
  own.conversation = conversation;
  chooser.firstChild.after(el("option", { value: conversation }, title.slice(0, 80)));
  remember(conversation);
}

function remember(conversation) {
  chooser.value = conversation;
  sessionStorage.setItem("conversation", conversation);
}

/** The server's advice has its example indented. */
function setup(problem) {
  const part = (text) =>
    text.startsWith("    ") ? el("pre", {}, text.replace(/^ {4}/gm, "")) : el("p", {}, prose(text));
  return el(
    "div.setup",
    {},
    el("strong", {}, "Chat needs a model"),
    problem
      .replace(/^./, (letter) => letter.toUpperCase())
      .split("\n\n")
      .map(part),
    el("p.note", {}, "Everything else on this page works without one."),
    el("button", { onclick: reopenChat }, "Check again"),
  );
}

function allowTyping(allowed) {
  box.disabled = byId("send").disabled = !allowed;
}

function showBusy(busy) {
  if (composer.contains(document.activeElement)) box.focus();
  byId("send").hidden = busy;
  byId("stop").hidden = !busy;
  log.ariaBusy = String(busy);
}
