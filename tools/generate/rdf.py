"""The JSON-LD context and the SHACL shapes."""

import json
from typing import Any

from linkml.generators.jsonldcontextgen import ContextGenerator
from linkml.generators.shaclgen import ShaclGenerator
from linkml_runtime import SchemaView
from rdflib import RDF, SH, BNode, Graph, URIRef
from rdflib.collection import Collection

NAMESPACE = "https://w3id.org/codex-graph/"


def context(schema: str, view: SchemaView) -> dict[str, Any]:
    """LinkML's context, with the mappings that it does not make by itself."""
    terms: dict[str, Any] = json.loads(ContextGenerator(schema, metadata=False).serialize())[
        "@context"
    ]
    terms |= {"@version": 1.1, "type": "@type", "iri": "@id"}
    for name, slot in view.all_slots().items():
        term = f"codex:{name}"
        if slot.range == "Json":
            terms[name] = {"@id": term, "@type": "@json"}
        elif slot.range == "uriorcurie":
            terms[name] = {"@id": term, "@type": "@id"}
        elif slot.range in view.all_enums():
            # A class may give a shared slot values of its own.
            uses = (each.slot_usage.get(name) for each in view.all_classes().values())
            ranges = [slot.range, *(use.range for use in uses if use and use.range)]
            enums = (view.get_enum(each).permissible_values for each in ranges)
            values = {text: value for enum in enums for text, value in enum.items()}
            meanings = {text: value.meaning for text, value in values.items()}
            terms[name] = {"@id": term, "@type": "@vocab", "@context": meanings}
        elif slot.multivalued:
            terms[name] = {"@id": term, "@container": "@set"} | (
                terms[name] if isinstance(terms.get(name), dict) else {}
            )
    return terms | {"triple": "@included"}


def shapes(schema: str) -> str:
    """LinkML's shapes, in an order that does not change from run to run."""
    graph = ShaclGenerator(schema, closed=True, metadata=False).as_graph()
    for shape in list(graph.subjects(SH.path, URIRef(NAMESPACE + "type"))):
        # The context turns `type` into rdf:type, which selects the shape.
        graph.remove((None, None, shape))
        graph.remove((shape, None, None))
    for predicate in (SH.order, SH.description, SH.ignoredProperties):
        for subject, value in list(graph.subject_objects(predicate)):
            if isinstance(value, BNode):
                Collection(graph, value).clear()
            graph.remove((subject, predicate, value))
    nodes = sorted(graph.subjects(RDF.type, SH.NodeShape), key=str)
    prefixes = "".join(
        f"@prefix {prefix}: <{namespace}> .\n"
        for prefix, namespace in sorted(graph.namespaces())
        if prefix in {"codex", "linkml", "rdf", "rdfs", "sh", "xsd"}
    )
    # An export also gives each relationship as a plain statement about its source.
    relations = SchemaView(schema).get_enum("Relation").permissible_values
    ignored = " ".join(("rdf:type", *(f"codex:{relation}" for relation in relations)))
    return prefixes + "".join(
        f"\n{node.n3(graph.namespace_manager)}\n    sh:ignoredProperties ({ignored}) ;\n    "
        + " ;\n    ".join(_statements(graph, node))
        + " .\n"
        for node in nodes
    )


def _statements(graph: Graph, subject: Any) -> list[str]:
    pairs = graph.predicate_objects(subject)
    return sorted(f"{_turtle(graph, verb)} {_turtle(graph, value)}" for verb, value in pairs)


def _turtle(graph: Graph, node: Any) -> str:
    if not isinstance(node, BNode):
        return str(node.n3(graph.namespace_manager))
    if (node, RDF.first, None) in graph:
        return f"({' '.join(_turtle(graph, item) for item in Collection(graph, node))})"
    return f"[ {' ; '.join(_statements(graph, node))} ]"
