"""Remake the lock files of Neo4j's jars: `python -m tools.lock_neo4j`. Needs Maven."""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

from codex.database.local.home import RELEASES
from codex.database.local.jars import LOCKS, Jar
from codex.support.disk import replace_file

BROWSER_VERSION = "5.24.0"

_POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>codex</groupId><artifactId>lock</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{neo4j}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId>
      <version>{browser}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
"""
# group:artifact:jar[:classifier]:version:scope:file
_LISTED = re.compile(
    r"^ +([^:\s]+):([^:]+):jar:(?:[^:]+:)?([^:]+):(?:compile|runtime):(.+?\.jar)(?: |$)", re.M
)


def maven_listing(version: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(_POM.format(neo4j=version, browser=BROWSER_VERSION))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true"]
        command = ["mvn", "-B", "-q", "-C", "dependency:list", "-DoutputFile=list.txt", *options]
        subprocess.run(command, cwd=folder, check=True)
        return Path(folder, "list.txt").read_text()


def lock_text(listing: str) -> str:
    jars = []
    for group, artifact, version, file in _LISTED.findall(listing):
        content = Path(file).read_bytes()
        path = "/".join((*group.split("."), artifact, version, Path(file).name))
        jars.append(Jar(path, len(content), hashlib.sha256(content).hexdigest()))
    if len({jar.name for jar in jars}) != listing.count(":jar:"):
        raise SystemExit("a line of Maven's was not understood, or two jars share a file name")
    rows = (f"{jar.sha256} {jar.size:8} {jar.path}\n" for jar in sorted(jars, key=lambda j: j.path))
    return "# SHA-256, size and Maven path. Made by `python -m tools.lock_neo4j`.\n" + "".join(rows)


def main() -> None:
    for release in RELEASES:
        replace_file(LOCKS / f"{release.version}.txt", lock_text(maven_listing(release.version)))


if __name__ == "__main__":
    main()
