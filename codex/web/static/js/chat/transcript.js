// Shows a conversation's events, the same whether they stream in or are replayed.

import { el, failed, fill, warnings } from "../dom.js";
import { graphCard } from "./graph-card.js";
import { markdown } from "./markdown.js";

const NEAR_THE_END = 80;

export class Transcript {
  #log;
  #reply = null;
  #calls = new Map();
  #question = null;
  #retry;

  /** `retry` asks a question again. */
  constructor(log, conversation, retry) {
    this.#retry = retry;
    this.#log = fill(log);
    this.conversation = conversation;
  }

  add(event) {
    if (event.type === "text") return this.#addText(event.text);
    this.#paint();
    if (event.type === "error") this.#reply?.element.classList.add("unfinished");
    this.#reply = null;
    const element = this.#elementFor(event);
    if (element) this.#following(() => this.#log.append(element));
    if (event.type === "started") this.#log.scrollTop = this.#log.scrollHeight;
  }

  #elementFor(event) {
    switch (event.type) {
      case "started":
        this.#question = event.question;
        for (const button of this.#log.querySelectorAll(".failed button")) button.remove();
        return el("p.question", {}, event.question);
      case "tool_call": {
        const summary = el("summary", {}, "Used ", el("code", {}, event.name));
        const call = el("details.tool", {}, summary, el("pre", {}, event.arguments));
        this.#calls.set(event.id, call);
        return call;
      }
      case "tool_result": {
        const call = this.#calls.get(event.id);
        call?.append(el("pre", {}, event.text));
        if (event.is_error) call?.firstChild.append(", which failed");
        return null;
      }
      case "graph":
        return graphCard(this.conversation, event);
      case "notice":
        return warnings([event.message]);
      case "error": {
        const question = event.question ?? this.#question;
        const again = question && event.code !== "too_many_steps";
        return failed(event, again && (() => this.#retry(question)));
      }
    }
  }

  #addText(text) {
    if (!this.#reply) {
      this.#reply = { element: el("div.reply"), text: "", stale: false };
      this.#log.append(this.#reply.element);
    }
    // Parsing once a frame keeps a fast model from stalling the page.
    if (!this.#reply.stale) requestAnimationFrame(() => this.#paint());
    this.#reply.stale = true;
    this.#reply.text += text;
  }

  #paint() {
    const reply = this.#reply;
    if (!reply?.stale) return;
    reply.stale = false;
    this.#following(() => fill(reply.element, markdown(reply.text)));
  }

  /** Scrolls along, unless the reader has scrolled back. */
  #following(change) {
    const log = this.#log;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
    change();
    if (atEnd) log.scrollTop = log.scrollHeight;
  }
}
