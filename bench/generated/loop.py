"""A generated loop as plain data, and its two C texts: the function, and the code that calls it."""

from dataclasses import dataclass, field

PRELUDE = """\
#include <stdint.h>
#include <stdlib.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline size_t checked(size_t index, size_t size) {
  if (index >= size) abort();
  return index;
}
"""


@dataclass
class Parameter:
    type: str
    name: str
    value: str
    """A C expression in the size `n`, the earlier parameters and the macros of driver.h."""
    slides: bool = False
    """Each call sees another part of this array, so that no branch predictor learns it."""
    accumulates: bool = False
    """A number in memory, or a pointer to one, that is reset before each call."""

    @property
    def is_pointer(self) -> bool:
        return self.type.endswith("*")

    def declaration(self, qualifier: str = "") -> str:
        return f"{self.type}{qualifier if self.is_pointer else ' '}{self.name}"


@dataclass
class Loop:
    name: str
    in_struct: bool
    """The parameters are the fields of `*s`."""
    restrict: bool
    kinds: list[str] = field(default_factory=list)
    parameters: dict[str, Parameter] = field(default_factory=dict)
    statements: list[str] = field(default_factory=list)
    result_type: str = "void"
    elements: str = "n"
    """How many elements a call visits."""

    def arguments(self) -> str:
        """The run-time values that shape the loop."""
        return ", ".join(
            f"{p.name} = {p.value}"
            for p in self.parameters.values()
            if not (p.is_pointer or p.accumulates or p.name == "n" or p.name.endswith("_size"))
        )

    def struct(self) -> str:
        fields = "".join(f"  {p.declaration()};\n" for p in self.parameters.values())
        return f"struct {self.name}_job {{\n{fields}}};\n"

    def signature(self, name: str) -> str:
        qualifier = "restrict " if self.restrict else ""
        declarations = [p.declaration(qualifier) for p in self.parameters.values()]
        if self.in_struct:
            declarations = [f"struct {self.name}_job *{qualifier}s"]
        return f"{self.result_type} {name}({', '.join(declarations)})"

    def definition(self) -> str:
        """The function, to follow PRELUDE."""
        lines = [f"// {' '.join(self.kinds)}"]
        lines += [f"//   {p.name} = {p.value}" for p in self.parameters.values() if p.name != "n"]
        lines += self.struct().splitlines() if self.in_struct else []
        depth = 0
        for statement in [self.signature(self.name) + " {", *self.statements, "}"]:
            depth -= statement.startswith("}")
            lines.append("  " * depth + statement)
            depth += statement.endswith("{")
        return "\n".join(lines) + "\n"

    def caller(self) -> str:
        """The functions that driver.h's LOOP names."""
        name, parameters = self.name, self.parameters.values()
        job = f"{name}_arguments"
        setup = [f"{p.declaration()} = {p.value};" for p in parameters if p.name != "n"]
        setup += [f"{job}.{p.name} = {p.name};" for p in parameters]
        each_call = [f"s.{p.name} = {job}.{p.name} + at;" for p in parameters if p.slides]
        each_call += [f"{'*' * p.is_pointer}s.{p.name} = 0;" for p in parameters if p.accumulates]
        call = f"function({'&s' if self.in_struct else ', '.join(f's.{p.name}' for p in parameters)});"
        results = [f"s.{p.name}" for p in parameters if p.accumulates and not p.is_pointer]
        declare_result = ""
        if self.result_type != "void":
            declare_result, call = f"{self.result_type} result = 0;", f"result = {call}"
            results.append("result")
        return f"""
{self.struct()}static struct {name}_job {job};
typedef {self.signature(f"{name}_type")};
{name}_type stock_{name}, froe_{name};
static size_t setup_{name}(int n) {{
  {" ".join(setup)}
  return {self.elements};
}}
static void call_{name}(Function build, long calls, size_t at, size_t step) {{
  {name}_type *function = ({name}_type *)build;
  struct {name}_job s = {job};
  {declare_result}
  for (; calls > 0; calls--, at = (at + step) % SLIDE) {{
    {" ".join(each_call)}
    {call}
  }}
  {" ".join(f"record(&{result}, sizeof {result});" for result in results)}
}}
"""


def source_of(loops: list[Loop]) -> str:
    return "\n".join([PRELUDE, *(loop.definition() for loop in loops)])


def callers_of(loops: list[Loop]) -> str:
    callers = "".join(loop.caller() for loop in loops)
    entries = "".join(f"LOOP({loop.name}), " for loop in loops)
    return f'#include "driver.h"\n{callers}\nconst struct Loop loops[] = {{{entries}{{0}}}};\n'
