// Builds elements. Text only ever becomes text nodes.

const PAGE = 100;

export const byId = (id) => document.getElementById(id);

/** `el("a.row", { href }, "text")`. Attributes and children that are null or false are left out. */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  const given = children.flat(Infinity).filter((child) => child != null && child !== false);
  element.replaceChildren(...given);
  return element;
}

export const icon = (name) => el(`span.icon.${name}`);

export const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export const number = (count) => count.toLocaleString("en");

export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;

/** "DEPENDS_ON" as "depends on". */
export const words = (name) => name.replaceAll("_", " ").toLowerCase();

/** A message of codex's own, whose `backticks` mark code. */
export const prose = (text) =>
  text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part));

export const heading = (text, count) =>
  el("h2", {}, text, count != null && el("span.count", {}, number(count)));

export const badge = (text, tone) => el("span.badge", { "data-tone": tone ?? text }, text);

export const loading = (text) => el("div.state", {}, el("span.spinner"), el("p", {}, text));

export const empty = (title, text) =>
  el("div.state", {}, el("strong", {}, title), text && el("p", {}, prose(text)));

export const failed = (error, retry) =>
  el(
    "div.state.failed",
    { role: "alert" },
    icon("warning"),
    el("p", {}, prose(error.message)),
    retry && el("button", { onclick: () => retry() }, "Try again"),
  );

export function warnings(messages) {
  if (!messages.length) return null;
  const lines = messages.map((message) => el("p", {}, prose(message)));
  const rest = lines.length > 2 && lines.splice(1);
  const summary = rest && el("summary", { "data-key": messages[0] }, `${number(rest.length)} more`);
  const more = rest && el("details", {}, summary, rest);
  return el("div.warnings", {}, icon("warning"), el("div", {}, lines, more));
}

/** How many rows of each named list are on show, so that drawing it again does not shorten it. */
export const pages = new Map();

/** The `first` items, and a button that adds the next hundred. */
export function paged(items, render, name, first = PAGE) {
  const page = (start, end) => {
    const rows = items.slice(start, end).map((item) => render(item));
    if (end >= items.length) return rows;
    const onclick = () => {
      const next = page(end, end + PAGE);
      if (name) pages.set(name, end + PAGE);
      more.replaceWith(...next);
      (next[0].querySelector("button, a, summary") ?? next[0]).focus();
    };
    const text = `Show more (${number(items.length - end)} left)`;
    const more = el("button.more", { "data-key": name && `more ${name}`, onclick }, text);
    return [...rows, more];
  };
  return page(0, pages.get(name) ?? first);
}

export const announce = (text) => fill(byId("announcer"), text);

/** For a failed action that has no panel of its own. */
export function complain(error) {
  const dismiss = { "aria-label": "Dismiss", onclick: () => fill(byId("alert")) };
  fill(
    byId("alert"),
    el("p", {}, prose(error.message)),
    el("button.quiet", dismiss, icon("close")),
  );
}

/** Gives a signal for each new request, and aborts the one before. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
