"""What was released keeps working: the surface may grow, and nothing in it may change."""

import pytest
from typer.core import TyperArgument, TyperCommand, TyperOption

from tests.compatibility.surface import SNAPSHOT, command_lines, function_lines, surface


def test_nothing_public_is_removed_or_changed():
    assert sorted(set(SNAPSHOT.read_text().splitlines()) - surface()) == []


@pytest.mark.parametrize(
    ("later", "compatible"),
    [
        (lambda text, top=10, *, sync=True: None, True),
        (lambda text: None, False),
        (lambda words, top=10: None, False),
        (lambda text, top=5: None, False),
        (lambda text, sync=True, top=10: None, False),
        (lambda text, top=10, *, recipe: None, False),
    ],
    ids=["added", "removed", "renamed", "default", "moved", "newly needed"],
)
def test_only_an_optional_addition_keeps_a_function_compatible(later, compatible):
    before = set(function_lines(lambda text, top=10: None, "search", set()))
    assert (before <= set(function_lines(later, "search", set()))) == compatible


@pytest.mark.parametrize(
    ("later", "compatible"),
    [
        ([TyperOption(param_decls=["-t", "--top"]), TyperOption(param_decls=["--all"])], True),
        ([], False),
        ([TyperOption(param_decls=["--top"], is_flag=True)], False),
        (
            [
                TyperOption(param_decls=["--top"]),
                TyperArgument(param_decls=["text"], required=True),
            ],
            False,
        ),
    ],
    ids=["added", "removed", "takes no value", "newly needed"],
)
def test_only_an_optional_addition_keeps_a_command_compatible(later, compatible):
    def lines(parameters):
        return set(command_lines(TyperCommand("search", params=parameters), "search"))

    assert (lines([TyperOption(param_decls=["--top"])]) <= lines(later)) == compatible
