"""Generated from ontology/ by `make generate`. Do not edit."""

CLASS_OF_PREFIX: dict[str, str] = {
    "plan": "Plan",
    "agent": "Agent",
    "feature": "Feature",
    "tag": "Tag",
    "concept": "Concept",
    "artifact": "Artifact",
    "file": "File",
    "symbol": "Symbol",
    "facility": "Facility",
    "environment": "Environment",
    "tool": "ToolAvailability",
    "package": "Package",
    "path": "DirectoryEntry",
    "tree": "MDSplusTree",
    "exploration": "Exploration",
    "graph": "NamedGraph",
    "node": "GraphNode",
}
LABELS_OF_CLASS: dict[str, tuple[str, ...]] = {
    "Plan": ("Plan", "Entity"),
    "Agent": ("Agent", "Entity"),
    "Feature": ("Feature", "Entity"),
    "Tag": ("Tag", "Entity"),
    "Concept": ("Concept", "Entity"),
    "Artifact": ("Artifact", "Entity"),
    "File": ("File", "Artifact", "Entity"),
    "Symbol": ("Symbol", "Entity"),
    "Facility": ("Facility", "Entity"),
    "Environment": ("Environment", "Entity"),
    "ToolAvailability": ("ToolAvailability", "Entity"),
    "Package": ("Package", "Entity"),
    "DirectoryEntry": ("DirectoryEntry", "Entity"),
    "MDSplusTree": ("MDSplusTree", "Entity"),
    "Exploration": ("Exploration", "Entity"),
    "NamedGraph": ("NamedGraph", "Entity"),
    "GraphNode": ("GraphNode", "Entity"),
}
BOOKKEEPING_LABELS: frozenset[str] = frozenset(["Project", "Schema", "Scratch"])
RELATIONS: frozenset[str] = frozenset(
    [
        "BLOCKS",
        "CONTAINS",
        "DEFINES",
        "DEPENDS_ON",
        "DOCUMENTS",
        "IMPLEMENTS",
        "LINKED",
        "MODIFIES",
        "PRODUCED",
        "REFERENCES",
        "REQUIRES",
        "SIMILAR_TO",
        "TAGGED_WITH",
        "USES",
    ]
)
DANGLING_CLASSES: frozenset[str] = frozenset(
    ["Agent", "Facility", "Feature", "GraphNode", "MDSplusTree", "Plan"]
)
PRIVATE_CLASSES: frozenset[str] = frozenset(["DirectoryEntry"])
PRIVATE_SLOTS: dict[str, tuple[str, ...]] = {
    "Facility": (
        "excluded_directories",
        "hostnames",
        "metadata",
        "notes",
        "server",
        "ssh_host",
        "text",
    ),
    "Environment": (
        "kernel",
        "metadata",
        "notes",
        "os_name",
        "os_version",
        "python_path",
        "python_version",
        "text",
    ),
    "ToolAvailability": ("metadata", "notes", "path", "text", "version"),
    "Package": ("metadata", "notes", "text", "version"),
    "DirectoryEntry": ("metadata", "notes", "state_reason", "symlink_target", "text"),
    "MDSplusTree": ("metadata", "notes", "server", "state_reason", "text"),
    "Exploration": ("explorer", "metadata", "notes", "path", "state_reason", "text"),
}
COMPUTED_SLOTS: frozenset[str] = frozenset(["project", "words"])
DERIVED_SLOTS: frozenset[str] = frozenset(["derived", "embedding", "embedding_model", "scored_on"])
JSON_SLOTS: frozenset[str] = frozenset(["metadata"])
