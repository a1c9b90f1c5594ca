"""Every command in the README and the docs works as written, after the steps before it on its page.

Nothing slow is run. A command must be installed by then, its options must parse, and each file that it
reads must be in the repository, be made by an earlier command, or be shown in a block headed `# NAME.toml`.
"""

import re
import shlex
from importlib.util import find_spec
from pathlib import Path

import pytest

from bot.cli import build_parser
from bot.settings import Settings
from engine.games import find_game
from engine.rules_files import load_rules

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
SYSTEM_PROGRAMS = {
    *("apt-get", "cd", "cp", "docker", "echo", "git", "install", "journalctl", "python3", "rm", "systemctl"),
    *("useradd", "/opt/cyclemental/bin/pip"),
}
OUTPUT_OPTIONS = {"--html", "--csv", "--keep", "--out", "--output", "--example", "--examples"}
WRITING_COMMANDS = {"backup", "export", "print"}  # their last plain argument is what they write


class Reader:
    """Someone who follows one page from the top, in a clone in which `make run` has been run."""

    def __init__(self):
        self.files = {"cyclemental.db"}
        self.programs = {"make", "source", *SYSTEM_PROGRAMS}
        self.has_test_extra = False

    def follow(self, page):
        for language, block in FENCED.findall(page):
            if shown := re.match(r"# ([\w-]+\.\w+)\n", block):
                Path(shown[1]).write_text(block, "utf-8")
                self.files.add(shown[1])
            elif language in ("sh", "bash", "shell", "console"):
                for line in block.replace("\\\n", " ").splitlines():
                    if words := shlex.split(line, comments=True):
                        self.type(words)

    def type(self, words):
        while "=" in words[0]:
            assert words.pop(0).partition("=")[0].lower() in Settings.model_fields
        if ">" in words:
            self.files.add(words[-1])
            words = words[: words.index(">")]
        program, *arguments = words
        assert program in self.programs, f"{shlex.join(words)}: {program} is not found at this point"
        if program == "make":
            assert f"\n{arguments[0]}:" in (ROOT / "Makefile").read_text("utf-8")
            self.has_test_extra |= arguments[0] in ("install", "test")
        elif words == ["source", ".venv/bin/activate"]:
            self.programs |= {"cyclemental", "python", "pip", "pytest", "pybabel"}
        elif program == "install" and arguments[-1] == "/usr/local/bin/cyclemental":
            self.read(arguments[0])
            self.programs.add("cyclemental")
        elif program == "cyclemental":
            self.cyclemental(arguments)
        elif program in ("python", "pytest"):
            self.python(arguments if program == "python" else ["-m", *words])
        elif program == "cp":
            self.read(arguments[-2])

    def cyclemental(self, arguments):
        try:
            args = build_parser(arguments[0]).parse_args(arguments)
        except SystemExit as refusal:
            assert not refusal.code, f"cyclemental {shlex.join(arguments)} does not parse"  # noqa: PT017
            return
        self.use_files(arguments, writes_last=arguments[0] in WRITING_COMMANDS)
        rules = getattr(args, "rules", None) or []
        for name in [rules] if isinstance(rules, str | Path) else rules:
            if str(name).endswith(".toml"):
                game = getattr(args, "game", None)
                load_rules(str(name if name in self.files else ROOT / name), game and find_game(game))

    def python(self, arguments):
        assert self.has_test_extra, f"python {shlex.join(arguments)} needs `make install` before it"
        option, module, *rest = arguments
        assert option == "-m"
        spec = find_spec(module)
        assert spec, f"there is no module {module}"
        if module != "pytest":
            folders = spec.submodule_search_locations
            source = Path(f"{folders[0]}/__main__.py" if folders else spec.origin).read_text("utf-8")
            for word in rest:
                if word.startswith("--"):
                    assert f'"{word.partition("=")[0]}"' in source, f"{module} has no option {word}"
        self.use_files(rest)

    def use_files(self, arguments, writes_last=False):
        pairs = list(zip(["", *arguments], arguments, strict=False))
        plain = [word for before, word in pairs if not word.startswith("-") and not before.startswith("-")]
        self.files.update(plain[-1:] if writes_last else [])
        for before, word in pairs:
            if before in OUTPUT_OPTIONS:
                self.files.add(word)
            elif before == "--records" or re.fullmatch(r"[\w./*-]+(\.(toml|jsonl?|db|py)|/[\w-]+)", word):
                self.read(word)

    def read(self, name):
        is_made = name in self.files or name.partition("/")[0] in self.files
        assert is_made or list(ROOT.glob(name)), f"{name} does not exist at this point"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_of_a_page_work_in_order(page):
    Reader().follow(page.read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_that_a_page_mentions_and_the_pages_that_it_links_to_exist(page):
    prose = FENCED.sub("", page.read_text("utf-8"))
    for command, rest in re.findall(r"`cyclemental ([a-z]+)([^`]*)`", prose):
        subcommands = build_parser(command)._subparsers._group_actions[0].choices
        assert command in subcommands
        for option in re.findall(r"--[\w-]+", rest):
            assert option in subcommands[command].format_usage(), f"{command} has no option {option}"
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in slugs, f"{linked.name} has no heading {anchor}"


@pytest.mark.parametrize(
    ("commands", "fault"),
    [
        ("make run\ncyclemental check", "not found"),
        ("source .venv/bin/activate\ncyclemental check --all", "does not parse"),
        ("source .venv/bin/activate\ncyclemental replay game.json", "does not exist"),
        ("source .venv/bin/activate\npython -m benchmarks.faults", "make install"),
        ("make install\nsource .venv/bin/activate\npython -m benchmarks.faults --all", "no option"),
    ],
)
def test_a_command_that_would_fail_is_noticed(commands, fault):
    with pytest.raises(AssertionError, match=fault):
        Reader().follow(f"```sh\n{commands}\n```")
