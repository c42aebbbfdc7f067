"""Builds some loops with and without Froe into one program, and runs it."""

import re
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Settings, execute

from generated.loop import Loop, callers_of, source_of

DRIVER = Path(__file__).resolve().parent / "driver.c"
BUILDS = ("stock", "froe")


@dataclass
class Batch:
    """Loops share a file and a program because starting the compiler costs more than compiling one."""

    loops: list[Loop]
    label: str
    flags: list[str]
    settings: Settings

    @property
    def name(self) -> str:
        return "-".join(dict.fromkeys([self.loops[0].name, self.loops[-1].name]))

    @property
    def folder(self) -> Path:
        return self.settings.folder / self.label / self.name

    def build(self, compiler_version: str) -> None:
        """What does not depend on the plugin is kept if nothing that it is made from has changed."""
        self.folder.mkdir(parents=True, exist_ok=True)
        sources = {"loops.c": source_of(self.loops), "callers.c": callers_of(self.loops)}
        clang = [self.settings.clang, *self.flags]
        commands: list[Command] = [
            *self.compile_commands("stock"),
            [*clang, "-O1", "-falign-functions=64", f"-iquote{DRIVER.parent}", "-c", "callers.c", DRIVER],
        ]
        driver = [DRIVER.read_text(), DRIVER.with_suffix(".h").read_text()]
        recipe, stamp = repr([compiler_version, commands, sources, driver]), self.folder / "recipe"
        if not stamp.exists() or stamp.read_text() != recipe:
            stamp.unlink(missing_ok=True)
            for name, text in sources.items():
                (self.folder / name).write_text(text)
            for command in commands:
                execute(command, self.folder)
            stamp.write_text(recipe)
        for program in self.folder.glob("program+*"):
            program.unlink()
        for command in self.compile_commands("froe"):
            execute(command, self.folder)
        self.program(0)

    def compile_commands(self, build: str) -> list[Command]:
        clang = [self.settings.clang, *self.flags, "-w"]
        plugin = [f"-fpass-plugin={self.settings.plugin}"] if build == "froe" else []
        renames = [f"-D{loop.name}={build}_{loop.name}" for loop in self.loops]
        output = ["-ffunction-sections", "-fno-verbose-asm", "-S", "-o", f"{build}.s"]
        return [[*clang, *plugin, *renames, *output, "loops.c"], [*clang, "-c", f"{build}.s"]]

    def changed(self) -> set[str]:
        """The names of the loops whose machine code differs with Froe."""
        stock, froe = map(self.assembly, BUILDS)
        return {loop.name for loop in self.loops if stock[loop.name] != froe[loop.name]}

    def assembly(self, build: str) -> dict[str, str]:
        text = (self.folder / f"{build}.s").read_text().replace(f"{build}_loop_", "loop_")
        return dict(re.findall(r"^(loop_\d+):(.*?)^\.Lfunc_end", text, re.MULTILINE | re.DOTALL))

    def program(self, offset: int) -> Path:
        """The program in which every loop's function starts `offset` bytes into a cache line."""
        program = self.folder / f"program+{offset}"
        if not program.exists():
            places = "".join(
                f"  . = ALIGN(64) + {offset}; *(.text.{build}_{loop.name})\n"
                for loop in self.loops
                for build in BUILDS
            )
            script = self.folder / "places.ld"
            script.write_text(f"SECTIONS {{ .loops : ALIGN(4096) {{\n{places}}} }} INSERT AFTER .text;\n")
            objects = ["driver.o", "callers.o", "stock.o", "froe.o", "-lm"]
            link = [self.settings.clang, *self.flags, "-fuse-ld=lld", "-T", script.name, *objects]
            execute([*link, "-o", program], self.folder)
        return program

    def run(self, cases: list[tuple[str, int]], rounds: int, offset: int = 0) -> list[str]:
        """The driver's line for each name and size."""
        words = [str(word) for case in cases for word in case]
        return execute([self.program(offset), str(rounds), *words], self.folder).splitlines() if cases else []
