// The chat panel. Conversations are saved by the server; the page remembers which is open.

import { get, stream } from "../api.js";
import { byId, el, empty, failed, fill, latestOnly, loading, prose, warnings } from "../dom.js";
import { Transcript } from "./transcript.js";

const QUIET_SECONDS = 5;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

const [log, chooser, composer] = ["messages", "conversations", "composer"].map(byId);
const box = composer.querySelector("textarea");
const nextSignal = latestOnly();

let transcript = null;
let answering = null;

export function startChat() {
  chooser.addEventListener("change", () => open(chooser.value));
  byId("new-chat").addEventListener("click", () => open("").then(() => box.focus()));
  // Stop takes the place of Send, so a double click on Send ends on it.
  byId("stop").addEventListener("click", (event) => event.detail > 1 || answering?.abort());
  byId("send").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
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
    const options = conversations.map((each) => option(each.id, each.title, each.updated_at));
    fill(chooser, el("option", { value: "" }, "New conversation"), options);
    remember(conversation);
    transcript = new Transcript(log, conversation, retry);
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

function retry(question) {
  if (!answering) ask(question);
}

async function ask(message) {
  const own = transcript;
  const { signal } = (answering = new AbortController());
  let [started, answered, heard] = [false, true, Date.now()];
  const show = (event) => {
    heard = Date.now();
    delete log.dataset.waiting;
    if (event.type === "error") answered = event.code === "too_many_steps";
    if (own === transcript) own.add({ question: message, ...event });
  };
  const clock = setInterval(() => {
    const seconds = Math.round((Date.now() - heard) / 1000);
    if (seconds >= QUIET_SECONDS) log.dataset.waiting = `No answer for ${seconds} s. Esc stops.`;
  }, 1000);
  if (!own.conversation) fill(log);
  if (box.value === message) box.value = "";
  showBusy(true);
  try {
    const request = { message, conversation: own.conversation || null };
    for await (const event of stream("chat", request, signal)) {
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
  clearInterval(clock);
  if (!started || !answered) box.value ||= message;
  answering = null;
  showBusy(false);
}

function option(value, title, moment) {
  const date = new Date(moment);
  return el("option", { value }, isNaN(date) ? title : `${DATE.format(date)} · ${title}`);
}

function adopt(own, conversation, title) {
  own.conversation = conversation;
  chooser.firstChild.after(option(conversation, title.slice(0, 80), Date.now()));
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
  delete log.dataset.waiting;
}
