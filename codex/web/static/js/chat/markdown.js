// A model's Markdown as elements. Only the parser's tokens are used, never its HTML.

import { lexer } from "../../vendor/marked/marked.esm.js";
import { el } from "../dom.js";

export function markdown(text) {
  try {
    return all(lexer(text));
  } catch {
    return el("p", {}, text); // Nested too deeply for the parser.
  }
}

// The page's policy forbids the HTML parser, which knows all the others.
const NAMED = new Map(
  Object.entries({
    ...{ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0", hellip: "…" },
    ...{ ndash: "–", mdash: "—", lsquo: "‘", rsquo: "’", ldquo: "“", rdquo: "”", middot: "·" },
    ...{ larr: "←", rarr: "→", harr: "↔", le: "≤", ge: "≥", ne: "≠", times: "×", plusmn: "±" },
    ...{ copy: "©", reg: "®", trade: "™", deg: "°", micro: "µ", alpha: "α", beta: "β" },
  }),
);

const decoded = (text) =>
  text.replace(/&(?:#(\d{1,7})|#x([\da-f]{1,6})|(\w+));/gi, (whole, decimal, hex, name) => {
    if (name) return NAMED.get(name) ?? whole;
    const point = decimal ? Number(decimal) : parseInt(hex, 16);
    return point > 0 && point <= 0x10ffff ? String.fromCodePoint(point) : whole;
  });

const all = (tokens) => tokens.map(one);

function one(token) {
  const inside = () => all(token.tokens);
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return el("p", {}, inside());
    case "heading":
      return el("h3", {}, inside());
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return el(token.type, {}, inside());
    case "br":
    case "hr":
      return el(token.type);
    case "text":
      return token.tokens ? inside() : decoded(token.text);
    case "escape":
      return token.text;
    case "codespan":
      return el("code", {}, token.text);
    case "code":
      return el("pre", {}, token.text);
    case "list": {
      const items = token.items.map((item) => el("li", {}, all(item.tokens)));
      return token.ordered ? el("ol", { start: token.start }, items) : el("ul", {}, items);
    }
    case "table": {
      const row = (tag, cells) =>
        el(
          "tr",
          {},
          cells.map((cell) => el(tag, {}, all(cell.tokens))),
        );
      return el(
        "table",
        {},
        row("th", token.header),
        token.rows.map((cells) => row("td", cells)),
      );
    }
    case "link":
      return link(token);
    default:
      return token.raw; // HTML and images stay as they were written.
  }
}

/** The address is always in view, since a model may be led to hide data in it. */
function link({ href, text, tokens, raw }) {
  if (!/^https?:\/\//i.test(href)) return raw;
  const address = decoded(href);
  const anchor = el("a", { href: address, target: "_blank", rel: "noreferrer" }, address);
  return text === href ? anchor : [all(tokens), " (", anchor, ")"];
}
