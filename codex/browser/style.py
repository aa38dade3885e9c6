"""Colours, sizes and captions, as a GraSS style sheet. The colours are those of `codex serve`."""

# A node takes the last rule that fits, so the general labels come first. Browser wraps a caption
# only at spaces, and would cut a path before its end, so paths are shown as their `words`.
# It also cuts what does not fit in the circle, so what has a title or a path is large.
NODES = {
    "Entity": ("#94a0b2", 50, "{name}"),
    "Artifact": ("#6aa84f", 100, "{name}"),
    "File": ("#16a394", 110, "{words}"),
    "Symbol": ("#8aa63a", 110, "{words}"),
    "Plan": ("#7c5ce0", 120, "{name}"),
    "Agent": ("#3b82f6", 110, "{name}"),
    "Stage": ("#94a0b2", 80, "{name}"),
    "Feature": ("#d162b8", 110, "{name}"),
    "Tag": ("#a08b6f", 80, "{name}"),
    "Concept": ("#c9952c", 80, "{name}"),
    "Facility": ("#7c5ce0", 110, "{name}"),
    "Environment": ("#2aa5c9", 80, "{name}"),
    "ToolAvailability": ("#a08b6f", 80, "{name}"),
    "Package": ("#e08a3c", 80, "{name}"),
    "DirectoryEntry": ("#6aa84f", 110, "{state} {words}"),
    "MDSplusTree": ("#d162b8", 100, "{name} {state}"),
    "Signal": ("#d162b8", 100, "{name}"),
    "SignalMapping": ("#a08b6f", 100, "{name}"),
    "ImasPath": ("#2aa5c9", 65, "{name}"),
    "Branch": ("#d9534f", 110, "{name}"),
    "Exploration": ("#2aa5c9", 100, "{explorer} {outcome}"),
    "NamedGraph": ("#e08a3c", 110, "{name}"),
    "GraphNode": ("#c9952c", 100, "{name}"),
}
LINKS = {
    "DEPENDS_ON": ("#4f5bd5", 2),
    "BLOCKS": ("#d22f3f", 2),
    "MODIFIES": ("#e08a3c", 2),
    "SIMILAR_TO": ("#d162b8", 2),
    "DOCUMENTS": ("#1b8a55", 1),
    "IMPLEMENTS": ("#1b8a55", 1),
    "CONTAINS": ("#c2c8d4", 1),
}
_ANY_NODE = {
    "diameter": "50px",
    "color": "#94a0b2",
    "border-color": "#ffffff",
    "border-width": "2px",
    "text-color-internal": "#ffffff",
    "font-size": "10px",
}
_ANY_LINK = {
    "color": "#94a0b2",
    "shaft-width": "1px",
    "font-size": "8px",
    "padding": "3px",
    "text-color-external": "#616b7f",
    "text-color-internal": "#ffffff",
    "caption": '"<type>"',
}


def style_sheet() -> str:
    rules = {"node": _ANY_NODE, "relationship": _ANY_LINK}
    for label, (colour, size, caption) in NODES.items():
        look = {"color": colour, "diameter": f"{size}px", "caption": f'"{caption}"'}
        rules[f"node.{label}"] = look
    for relation, (colour, width) in LINKS.items():
        rules[f"relationship.{relation}"] = {"color": colour, "shaft-width": f"{width}px"}
    return "".join(
        selector + " {\n" + "".join(f"  {key}: {value};\n" for key, value in look.items()) + "}\n"
        for selector, look in rules.items()
    )
