// The board: what runs and where, what collides, what is stuck, and what can start.

import { addressOf } from "../address.js";
import { badge, counted, el, empty, heading, number, paged, prose } from "../dom.js";
import { conflicts, findingBox } from "./conflicts.js";
import { nodesByType } from "./rows.js";

const [FEW, MANY] = [6, 20];
const FILES_IN_VIEW = 4;
const NO_WORK = ["No work is open", "No task is unfinished, and no branch has edits."];
const UNKNOWN = ["No open work was found", "Not everything could be read: see the warnings."];
const UNFORESEEN = "It names no file, so collisions cannot be foreseen.";

const bare = (id) => id.replace(/^\w+:/, "");

export const work = {
  title: () => "Work",
  narrows: "Filter by task, plan, holder or file",
  empty: (_, __, { complete }) => (complete ? NO_WORK : UNKNOWN),
  modes: ({ as }) => [
    el("a", { href: addressOf("work"), "aria-current": as !== "graph" }, "Board"),
    el(
      "a",
      { href: addressOf("work", null, { as: "graph" }), "aria-current": as === "graph" },
      "Graph",
    ),
  ],
  mark: (picture, { collisions }) => conflicts.mark(picture, { conflicts: collisions }),
  list: ({ picture, choose }) => nodesByType(picture, choose),
  board: (context) => new Board(context).render(),
};

class Board {
  constructor({ result, complete, picture, choose }) {
    Object.assign(this, { result, complete, picture, choose });
    const { running, ready, waiting, stuck, branches, collisions } = result;
    this.tasks = new Map([running, ready, waiting, stuck].flat().map((task) => [task.id, task]));
    this.branches = new Map(branches.map((branch) => [branch.id, branch]));
    /** The collisions of each entity, the gravest first. */
    this.troubles = Map.groupBy(
      collisions.flatMap((collision) => collision.entities.map((id) => ({ ...collision, id }))),
      ({ id }) => id,
    );
  }

  render() {
    const { result, picture } = this;
    if (!this.tasks.size && !result.merge_order.length && !result.collisions.length)
      return empty(...work.empty(null, result, this));
    const task = (key, title, tone, none, first) => ({
      ...{ key, title, tone, none, first, all: result[key] },
      texts: (each) => this.textsOf(each),
      card: (each) => this.taskCard(each, key),
    });
    const running = task("running", "Running", "active", "Nothing is running.", MANY);
    const ready = task("ready", "Can start", "done", "No task can start now.", 2 * FEW);
    const waiting = task("waiting", "Waiting", "info", "No task is waiting.", 2 * FEW);
    const stuck = task("stuck", "Stuck", "warning", "Nothing is stuck.", FEW);
    const collisions = {
      ...{ key: "collisions", title: "Collisions", first: FEW, all: result.collisions },
      tone: result.collisions[0]?.severity,
      none: this.complete ? "None found." : "None found, but not everything was checked.",
      texts: ({ message, entities }) => [message, entities.map((id) => this.textsAbout(id))],
      card: (each) => findingBox(each, each.entities.map((id) => this.member(id))),
    };
    const merging = {
      ...{ key: "merging", title: "Merge order", tone: "accent", first: FEW },
      all: result.merge_order.map((id, index) => ({ ...this.branches.get(id), turn: index + 1 })),
      none: "No branch has edits.",
      texts: ({ id }) => this.textsAbout(id),
      card: (each) => this.branchCard(each),
    };
    const columns = [
      [running, stuck],
      [collisions, merging],
      [ready, waiting],
    ];
    for (const each of columns.flat()) {
      const matches = (item) => picture.matches(each.texts(item));
      each.rows = picture.isNarrowed ? each.all.filter(matches) : each.all;
    }
    return [
      el("div.tiles", {}, columns.flat().map(tile)),
      el("div.columns", {}, columns.map((sections) => el("div", {}, sections.map(section)))),
    ];
  }

  textsOf({ id, name, status, plan, holders, branches }) {
    const files = branches.map((each) => this.branches.get(each)?.files);
    return [id, name, status, plan?.name, holders, branches, files];
  }

  textsAbout(id) {
    const tasks = this.branches.get(id)?.tasks ?? [id];
    const known = tasks.map((each) => this.tasks.get(each)).filter(Boolean);
    return [id, this.branches.get(id)?.files, known.map((each) => this.textsOf(each))];
  }

  nameOf(id) {
    return this.tasks.get(id)?.name ?? bare(id);
  }

  head(id, name, note, ...badges) {
    const attributes = { "data-id": id, title: id, onclick: () => this.choose(id) };
    const label = el("span.name", {}, name, note && el("small", {}, note));
    return el("button.row", attributes, label, badges);
  }

  member(id) {
    return this.head(id, this.nameOf(id), this.tasks.get(id)?.plan?.name);
  }

  token(id, text, tone) {
    const attributes = { "data-key": id, "data-tone": tone, title: bare(id) };
    return el("button.token", { ...attributes, onclick: () => this.choose(id) }, text);
  }

  taskCard(task, place) {
    const { id, name, plan, holders, branches } = task;
    const note = [plan?.name, task.key ?? bare(id)].filter(Boolean).join(" · ");
    const worst = [id, ...branches]
      .map((each) => this.troubles.get(each)?.[0].severity)
      .filter((severity) => severity && severity !== "info")
      .sort()[0];
    const facts = {
      running: () => [
        // A holder without a name is its worktree.
        fact("Held by", holders.map((each) => el("b", { title: each }, folderName(each)))),
        fact("Branch", branches.map((each) => this.token(each, bare(each), "accent"))),
        branches.map((each) => this.edits(each, id)),
        !holders.length && !branches.length && why("No claim and no branch."),
      ],
      stuck: () => why(sentence(task.reason.replace(task.held_by, () => this.nameOf(task.held_by)))),
      ready: () => task.collisions === "unknown" && why(UNFORESEEN),
      waiting: () =>
        fact("After", task.waits_for.map((each) => this.token(each.id, each.name))) ||
        why("Other work goes first."),
    }[place];
    return el(
      "article.card",
      { "data-tone": place === "running" && (worst ?? "active") },
      this.head(
        id,
        name,
        note,
        task.done_on_branch && badge("done, unmerged", "done"),
        place === "running" && worst && badge("collides", worst),
      ),
      facts?.(),
    );
  }

  branchCard({ id, turn, tasks, conflicts_with: conflicting, stacked_on: beneath }) {
    const { base } = this.result;
    const branches = (ids, tone) => ids.map((each) => this.token(each, bare(each), tone));
    const name = [el("span.turn", {}, number(turn)), bare(id)];
    return el(
      "article.card",
      {},
      this.head(id, [name, base && el("span.count", {}, ` → ${base}`)]),
      fact("For", tasks.map((each) => this.token(each, this.nameOf(each)))) || this.edits(id, id),
      fact("Builds on", branches(beneath, "accent")),
      fact("Conflicts", branches(conflicting, "error")),
    );
  }

  /** Files that collide come first. */
  edits(branch, owner) {
    const { files = [] } = this.branches.get(branch) ?? {};
    if (!files.length) return fact("Edited", [el("span.count", {}, "nothing yet")]);
    const tones = new Map();
    for (const { entities, severity } of this.troubles.get(branch) ?? []) {
      for (const id of entities) if (!tones.has(id)) tones.set(id, severity);
    }
    const ids = files.map((path) => `file:${path}`).sort((a, b) => tones.has(b) - tones.has(a));
    const token = (id) => this.token(id, el("code", {}, bare(id)), tones.get(id));
    return fact("Edited", paged(ids, token, `${owner} ${branch}`, FILES_IN_VIEW));
  }
}

const fact = (title, values) =>
  values.length > 0 && el("div.fact", {}, el("span", {}, title), el("div", {}, values));

const why = (text) => el("p.why", {}, prose(text));

const sentence = (text) => `It ${text}.`;

const folderName = (holder) => (holder.startsWith("/") ? holder.split("/").at(-1) : holder);

function tile({ key, title, tone, rows, all }) {
  const onclick = () => document.getElementById(`board-${key}`).scrollIntoView();
  const of = rows.length < all.length && el("small", {}, ` of ${number(all.length)}`);
  return el(
    "button.tile",
    { "data-key": `tile ${key}`, "data-tone": all.length ? tone : "unknown", onclick },
    el("b", {}, number(rows.length), of),
    key === "merging" ? "To merge" : title,
  );
}

function section({ key, title, none, rows, all, card, first }) {
  const nothing = all.length ? `The filter hides ${counted(all.length, "row")}.` : none;
  return el(
    "section",
    { id: `board-${key}`, "aria-label": title },
    heading(title, rows.length),
    rows.length ? paged(rows, card, key, first) : el("p.none", {}, nothing),
  );
}
