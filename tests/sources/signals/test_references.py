import pytest

from codex.sources.facilities.scripts import language_of, uses
from codex.sources.signals.references import references

MARKS = {"sure": "", "doubtful": "?", "computed": "*"}


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "a.py",
            r"""wrap(r'\A::b.C', "\\a::d", 'dim_of(\\a::e,0)*\\f::g')""",
            "a::b:c a::d a::e f::g",
        ),
        ("a.py", r"t.getNode('\results::te'); x = '\results::ne'", "results::te results::ne?"),
        ("a.py", "# r'\\a::b'\ndef f():\n  '''Reads \\\\a::c.'''\nx = r'''\\a::d'''", "a::d"),
        ("a.py", r"t.getNode(r'\ip'); plot(r'\rho'); xlabel(r'\psi'); f(r'$\rho$')", "::ip ::rho?"),
        ("a.py", r"f(rf'\a::b{n}'); f(r'\a::b_%d' % n); f(r'\a::b' + n); f(r'\a::')", "a::*"),
        ("a.py", r"t.getNode(name)", "*"),
        ("a.py", r"t.getNode('.results:te')", "*"),
        ("a.py", r"def getNode(self): re.compile(r'\bstd::x'); f('App\\Model::find')", ""),
        ("a.py", r"c.openTree(t, 1); c.get('tcv_eq(1)'); c.get(r'\ip * \bt')", "::ip ::bt"),
        ("a.py", r"""mdsvalue('jet("ppf/magn/ipla", 1)')""", "ppf/magn/ipla?"),
        ("a.m", r"x = y'; z = tdi('\a::b'); % tdi('\a::c')", "a::b"),
        (
            "a.m",
            r"mdsvalue(['\a::ch_0' int2str(i)]); mdsvalue(['dim_of(\a::b,' n ')'])",
            "* a::* a::b",
        ),
        ("a.m", r"mdsdata(sprintf('\\a::ch%d', i)); c = {'\a::x', '\a::y'};", "* a::* a::x a::y"),
        ("a.m", r"mdsvalue('\ip'); title('\beta'); fprintf('\nfoo')", "::ip"),
        ("a.pro", r"x = MDSVALUE('\a::b') ; '\a::c'", "a::b"),
        ("a.f90", r"s = MdsValue('\a::b'//CHAR(0), d) ! '\a::c'", "a::b"),
        ("a.F", "C     '\\a::c'\n      s = MdsValue('\\a::b'//n, d)", "a::*"),
        ("a.c", r'MdsValue("\\a::b", &d); puts("\nstd::cout"); /* "\\a::c" */', "a::b"),
        ("a.fun", r'_x = \a::b * \ip; /* \a::c */ build_path("\\a::d");', "a::b ::ip a::d"),
    ],
)
def test_literals_give_the_signals_that_code_reads(path, text, expected):
    found = references(language_of(path), text)
    assert [name + MARKS[certainty] for name, _, certainty in found] == expected.split()


def test_each_reference_has_its_line():
    text = "x = f(\n  r'\\a::b',\n  r'''1 +\n  \\a::c''')\nr'\\a::b'"
    assert [each[:2] for each in references("python", text)] == [
        *[("a::b", 2), ("a::c", 4), ("a::b", 5)]
    ]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.c", 'MdsOpen("a", &shot); // MdsOpen("b", &shot)'),
        ("a.f90", "s = MdsOpen('a'//CHAR(0), shot)\ns = MdsOpen('b'//rest, shot)"),
        ("a.fun", 'TreeOpen("a", _shot);'),
    ],
)
def test_compiled_code_and_tdi_open_trees(path, text):
    assert [use.name for use in uses(path, text)] == ["a"]
