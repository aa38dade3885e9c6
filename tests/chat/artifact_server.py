"""An MCP server over stdio that returns graphs in a top-level `artifacts` list, as real ones do.

It is written without the SDK, whose models cannot express that list.
"""

import json
import os
import sys
from pathlib import Path


def artifact(content):
    return {"type": "application/vnd.knowledge-graph", "title": "Found", "content": content}


def called(name):
    if name == "crash":
        sys.exit(1)
    if name == "environment":
        return {"content": [{"type": "text", "text": " ".join(os.environ.values())}]}
    graphs = [json.dumps({"nodes": [{"id": node}], "links": []}) for node in ("KIT", "PDGFRA")]
    artifacts = [artifact(graphs[0]), artifact("{"), artifact(graphs[1])]
    return {"content": [{"type": "text", "text": "Two genes"}], "artifacts": artifacts}


def answer(method, params):
    if method == "initialize":
        info = {"name": "bio", "version": "1"}
        return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}
    if method == "tools/list":
        names = ("find.genes", "crash", "hang", "environment")
        return {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in names]}
    return called(params["name"]) if method == "tools/call" else None


if __name__ == "__main__":
    Path("started").touch()
    if "--broken" in sys.argv:
        sys.exit("no database")
    for request in map(json.loads, sys.stdin):
        params = request.get("params") or {}
        if "id" in request and params.get("name") != "hang" and "--silent" not in sys.argv:
            result = answer(request["method"], params)
            unknown = {"error": {"code": -32601, "message": "Method not found"}}
            reply = {"result": result} if result else unknown
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
