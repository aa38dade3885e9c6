from codex.support.disk import replace_file
from tools.generate import ROOT, generate

for path, content in generate().items():
    if not path.exists() or path.read_text(encoding="utf-8") != content:
        replace_file(path, content)
        print("wrote", path.relative_to(ROOT))
