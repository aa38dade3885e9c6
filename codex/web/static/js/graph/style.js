// How nodes and links look. Colours come from the stylesheet, so they follow the theme.

export const cssValue = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const MARKS = ["error", "warning", "info", "accent"];
const STATES = ["explored", "partial", "exploring", "unknown", "skipped", "unavailable"];
const MANY_LINKS = 800;

export function styleFor(linkCount) {
  const many = linkCount > MANY_LINKS;
  const rule = (selector, style) => ({ selector, style });
  const line = (name) => ({ "line-color": cssValue(name), "target-arrow-color": cssValue(name) });
  const arrows = { "curve-style": "bezier", "target-arrow-shape": "triangle", "arrow-scale": 0.8 };
  return [
    rule("core", { "active-bg-opacity": 0 }),
    rule("node", {
      width: "data(size)",
      height: "data(size)",
      shape: "data(shape)",
      "background-color": "data(colour)",
      "overlay-opacity": 0,
    }),
    rule("edge", {
      ...line("link"),
      ...(many ? { "curve-style": "haystack", "haystack-radius": 0 } : arrows),
      width: 1.2,
      "overlay-opacity": 0,
    }),
    rule("edge[?dashed]", { "line-style": "dashed" }),
    ...STATES.map((state) =>
      rule(`node[state = "${state}"]`, { "background-color": cssValue(state) }),
    ),
    ...MARKS.flatMap((mark) => [
      rule(`node[mark = "${mark}"]`, {
        "outline-width": 2,
        "outline-offset": 3,
        "outline-color": cssValue(mark),
      }),
      rule(`edge[mark = "${mark}"]`, { ...line(mark), width: many ? 1.2 : 1.8 }),
    ]),
    rule("edge.lit", { ...arrows, width: 2.4, "z-index": 1 }),
    rule("edge.lit[^mark]", line("muted")),
    rule("edge.named", {
      label: "data(label)",
      color: cssValue("muted"),
      "font-family": cssValue("font"),
      "font-size": 10,
      "min-zoomed-font-size": 6,
      "text-rotation": "autorotate",
      "text-background-color": cssValue("canvas"),
      "text-background-opacity": 1,
      "text-background-padding": 2,
    }),
    rule(".dim", { opacity: 0.3 }),
    rule("node.current", {
      "underlay-color": cssValue("accent"),
      "underlay-opacity": 0.25,
      "underlay-padding": 10,
      "underlay-shape": "ellipse",
    }),
    rule(".filtered", { display: "none" }),
  ];
}
