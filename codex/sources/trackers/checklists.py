"""Reads a `tasks.md` of spec-kit, OpenSpec or Kiro."""

import re
from collections.abc import Iterator

from codex.model.generated import make
from codex.model.records import Record
from codex.sources.trackers import order
from codex.sources.trackers.checkboxes import Box, Page, read_page
from codex.sources.trackers.sheet import Sheet, Task, shortened

_STATES = {"x": "done", "X": "done", "-": "active"}
_NUMBER = re.compile(r"[*~`]*+(\d++[a-zA-Z]?+(?:(?:\.\d++[a-zA-Z]?+)++|(?=\.)))\.?[*~`]*")
_T_NUMBER = r"T-?\d++(?:[A-Za-z]\w*+|[.-]\d{1,2}\b[a-z]?|-[A-Za-z]\w*+(?<!-T\d\d\d))*+"
_T_ID = re.compile(rf"[*~`\[]*+({_T_NUMBER})[*~`\]:.]*")
_OTHER_ID = re.compile(r"[*~`\[]*+((?!US\d|P\d)[A-Z]{1,8}-?\d++(?:[.-]\d++)*+[a-z]?)\b[*~`\]:.]*")
_TAGS = re.compile(r"(?:[\s*`]*+(?:\[[\w ,/+-]{1,20}\](?!\()|\(P\)))*+")
_PARALLEL = re.compile(r"\[P\]|\(P\)")
_CLAUSE = re.compile(
    r"(?:[(\[;,.\u2014]\s*|\s-\s)[*_]*depends(?: on:?|:)"
    r"((?:[^()\n;\u2014.]|\.(?=\w)|\([^()\n]*\))*)"
    r"|^[\s*-]*+_?depends(?: on)?[*_]*:(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_REFERENCE = r"(?:[A-Z]{1,8}-?)?\d+[a-z]?(?:\.\d+[a-z]?)*"
_SPAN = re.compile(
    rf"(?<![\w./-])({_REFERENCE})(?:\s?(?:-|\u2013|\.\.|to|through)\s?({_REFERENCE}))?(?!\w)"
)
_BLOCKED = re.compile(r"_Blocked:_? *([^\n]*?)_?$", re.MULTILINE)
_LONGEST_RANGE = 200


def read_checklist(tracker: str, text: str, file: str) -> Sheet:
    sheet = Sheet(tracker, file)
    page = read_page(text, boxes_in_fences=tracker == "openspec")
    folder = file.rpartition("/")[0]
    name = folder.rpartition("/")[2]
    archived = folder == f"openspec/changes/archive/{name}"
    if page.unclosed_line:
        sheet.warn(
            "this is never closed, so the tasks below it are skipped",
            page.unclosed_line,
            loses_tasks=True,
        )
    boxes = _tasks(sheet, page, name)
    if not boxes and not archived:
        sheet.warn("holds no checkbox that is a task", 1)
    for task in boxes if archived else ():
        task.state, task.slots["archived"] = "done", True
    if tracker != "openspec":
        _read_dependencies(sheet, name)
    title = re.sub(r"(?i)^(?:tasks|implementation (?:plan|tasks))\W*", "", page.title or "")
    slots = {"name": shortened(title, 160) or name, "folder": folder, "archived": archived}
    sheet.plan(name, boxes, **slots)
    order.imply(sheet, boxes, page)
    return sheet


def merged_spec(folder: str) -> Record:
    """An OpenSpec change's `specs/NAME/spec.md` ends up merged into the project's own."""
    change, _, capability = folder.split("/")[2:5]
    target = f"file:openspec/specs/{capability}/spec.md"
    return make.relationship(
        f"plan:openspec:{change}", "MODIFIES", target, evidence=[f"{folder}spec.md"]
    )


def _tasks(sheet: Sheet, page: Page, folder: str) -> dict[Task, Box]:
    is_kiro, spelling = sheet.tracker == "kiro", _spelling_of_ids(sheet.tracker, page)
    tasks: dict[Task, Box] = {}
    above: list[tuple[Box, Task | None]] = []
    numbered: dict[str, Task] = {}
    lines: dict[Task, list[str]] = {}
    for box in page.boxes:
        while above and (above[-1][0].indent >= box.indent or above[-1][0].phase != box.phase):
            above.pop()
        outer = above[-1][1] if above else None
        number = spelling.match(box.title)
        is_step = not number and (bool(above) if is_kiro else spelling is not _NUMBER)
        if is_step or (box.mark == "P" and sheet.tracker == "speckit"):
            if outer:
                lines[outer] += [f"{' ' * box.indent}- [{box.mark or ' '}] {box.title}", *box.below]
            elif box.mark != "P" and _OTHER_ID.match(box.title):
                sheet.warn("this box is no task: the others have ids like T001", box.line)
            above.append((box, outer))
            continue
        task = sheet.add(_task(box, number, folder))
        task.parent = outer
        if is_kiro and number:  # Children are not always indented.
            task.parent = numbered.get(number[1].rpartition(".")[0]) or outer
            numbered[number[1]] = task
        tasks[task], lines[task] = box, [box.title, *box.below]
        above.append((box, task))
    for task, own in lines.items():
        task.text = "\n".join(own).rstrip()
        if is_kiro and (blocked := _BLOCKED.search(task.text)):
            task.slots["withheld"] = f"is marked as blocked: {shortened(blocked[1], 200)}"
    return tasks


def _spelling_of_ids(tracker: str, page: Page) -> re.Pattern[str]:
    for spelling in (_T_ID, _OTHER_ID) if tracker == "speckit" else ():
        if any(spelling.match(box.title) for box in page.boxes):
            return spelling
    return _NUMBER


def _task(box: Box, number: re.Match[str] | None, folder: str) -> Task:
    rest = box.title[number.end() :] if number else box.title
    tags = found[0] if (found := _TAGS.match(rest)) else ""
    slots = {
        "status": f"[{box.mark or ' '}]",
        "number": number and number[1],
        "optional": box.starred or None,
        "parallel_group": shortened(box.phase, 100) or "its list"
        if _PARALLEL.search(tags)
        else None,
    }
    key = f"{folder}/{number[1] if number else f'#{box.position}'}"
    title = rest[len(tags) :].replace("**", "").strip(" :")
    return Task(
        key, box.line, title, _STATES.get(box.mark, "todo"), slots=slots, text_line=box.line
    )


def _read_dependencies(sheet: Sheet, folder: str) -> None:
    keys = list(sheet.tasks)
    position = {key: index for index, key in enumerate(keys)}
    for task in sheet.tasks.values():
        for first, last, line in _stated(task) if "epends" in task.text else ():
            start, end = (position.get(f"{folder}/{each}") for each in (first, last or first))
            if start is not None and end is not None and 0 <= end - start <= _LONGEST_RANGE:
                task.depends_on += [(key, line) for key in keys[start : end + 1] if key != task.key]
                continue
            # Only what is spelt like the task's own id is taken for a reference.
            shape = _shape(task.slots["number"] or "?")
            named = (each for each in (first, last) if each and _shape(each) == shape)
            task.depends_on += [(f"{folder}/{each}", line) for each in named]


def _shape(number: str) -> str:
    """What comes before the first digit."""
    return re.split(r"\d", number)[0]


def _stated(task: Task) -> Iterator[tuple[str, str, int]]:
    """A clause on the task's own line, or a `_Depends:` line below it."""
    for clause in _CLAUSE.finditer(task.text):
        below = task.text.count("\n", 0, clause.end())
        if clause[2] or not below:
            words = re.sub(r"[*_`]", "", clause[1] or clause[2] or "")
            words = re.sub(r"\([^()]*\)|/(?=[A-Z\d])", " ", words)
            words = re.sub(r"(?i)\b(?:requirements?|phase|step|story)\s+[\d., ]+", "", words)
            yield from ((first, last, task.line + below) for first, last in _SPAN.findall(words))
