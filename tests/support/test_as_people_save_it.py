import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.errors import InputError
from codex.support.dates import parse_moment, timestamp
from codex.support.front_matter import split_front_matter
from codex.support.text import decode, noting_guesses, read_text
from codex.support.yaml import parse_yaml


class TestText:
    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
    @pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
    def test_encodings_and_line_ends_read_alike(self, encoding, newline):
        assert decode(f"café – “a”{newline}b".encode(encoding)) == "café – “a”\nb"

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
    def test_short_and_odd_texts_are_read_as_written(self, encoding):
        texts = [
            "",
            "a",
            "é",
            "Ã©",
            "§¶†",
            "→✓",
            "日本",
            "🙂",
            "\x1b[1m±\x07",
            "+/v8",
            "# coding: cp1252 é",
        ]
        with noting_guesses() as guesses:
            assert [decode(text.encode(encoding)) for text in texts] == texts
        assert not guesses

    def test_a_text_that_is_not_unicode_is_read_and_said(self):
        with noting_guesses() as guesses:
            assert [decode(data, "a") for data in (b"\xe9", b"\x80", b"\x93a\x94")] == [
                "é",
                "€",
                "“a”",
            ]
            assert decode(b"caf\xe9\x81", "b") == "café\x81"
        assert "Windows-1252" in guesses["a"]
        assert "Latin-1" in guesses["b"]

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
    def test_a_marked_text_that_is_cut_off_is_refused(self, encoding):
        with pytest.raises(InputError, match="f: is cut off"):
            decode("café".encode(encoding)[:-1], "f")

    def test_a_sync_names_the_source_that_is_not_unicode(self, sandbox):
        sandbox.write("README.md", "# Café\n".encode("cp1252"))
        assert "README.md: is not UTF-8, so it was read as Windows-1252" in sandbox.cli("sync").err

    def test_a_file_over_the_limit_is_refused(self, tmp_path):
        (tmp_path / "big").write_bytes(b"x" * (2**20 + 1))
        with pytest.raises(InputError, match="big: is larger than the limit of 1 MiB"):
            read_text(tmp_path / "big", "big", limit=2**20)


class TestYaml:
    def test_scalars_stay_as_typed_and_know_their_lines(self):
        found = parse_yaml("a: 3.10\nb:\n  - 010\n  - no\nc: ~\nd: 'null'\n", first_line=5)
        assert found == {"a": "3.10", "b": ["010", "no"], "c": None, "d": "null"}
        assert found["b"][1].line == 8

    def test_anchors_and_merge_keys_work(self):
        found = parse_yaml("base: &b {x: 1, y: 2}\nsite: {<<: *b, y: 3}\n")
        assert found["site"] == {"x": "1", "y": "3"}

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ("a: 1\nb: [x\nc: 2\n", "f:2: invalid YAML"),
            ("a: 1\na: 2\n", "f:2: `a` is given twice"),
            ("a: 1\nb: *.ts\n", "f:2: "),
            ("a: 1\n---\nb: 2\n", "more than one"),
            ("a: " + "[" * 150, "nested more than 100"),
            (
                "a0: &a0 x\n"
                + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
                "aliases expand",
            ),
        ],
        ids=["unclosed", "twice", "glob", "documents", "deep", "bomb"],
    )
    def test_faults_are_named(self, text, message):
        with pytest.raises(InputError, match=message):
            parse_yaml(text, "f")

    @settings(max_examples=300)
    @given(st.text("ab:-[]{},&*<!|>?#'\"\n \t\x85\x07é", max_size=30))
    def test_any_text_is_read_or_refused_with_its_file(self, text):
        try:
            named = isinstance(split_front_matter(f"---\nk: {text}\n---\n", "f").fields, dict)
        except InputError as error:
            named = error.file == "f"
        assert named


class TestFrontMatter:
    def test_blank_lines_may_come_first(self):
        fields, body, line = split_front_matter("\n\n--- \nstatus: WIP\n---\n# Title\n")
        assert (fields, fields["status"].line, body, line) == ({"status": "WIP"}, 4, "# Title\n", 6)

    def test_a_rule_is_not_front_matter(self):
        assert split_front_matter("---\n\nJust prose.\n").fields == {}

    @pytest.mark.parametrize("text", ["---\nstatus: WIP\nfil", "---\nstat", "---\n"])
    def test_cut_off_front_matter_is_refused(self, text):
        with pytest.raises(InputError, match="f:1: the front matter has no closing"):
            split_front_matter(text, "f")


class TestDates:
    @pytest.mark.parametrize(
        "text",
        [
            *("2026-02-03", "2026/2/3", "20260203", "3 Feb 2026", "February 3rd, 2026"),
            *("03.02.2026", "2026-02-03T01:00:00+01:00", "Tue, 03 Feb 2026 00:00:00 GMT"),
        ],
    )
    def test_spellings_read_alike(self, text):
        assert timestamp(parse_moment(text)) == "2026-02-03T00:00:00Z"

    @pytest.mark.parametrize(
        ("text", "cause"),
        [("03/02/2026", "day first or month first"), ("March", "not a whole"), ("soon", "not a")],
    )
    def test_nothing_is_guessed(self, text, cause):
        with pytest.raises(ValueError, match=cause):
            parse_moment(text)
