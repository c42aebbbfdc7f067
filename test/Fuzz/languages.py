"""How C, C++ and safe Rust spell what the generators of whole programs say.

The rest is common to the three: calls, operators, `if (...) {...}`, and the words that Inputs/program.h
and Inputs/program.rs define.
"""


class C:
    name, suffix = "c", "c"

    def cast(self, type, value):
        return f"(({type})({value}))"

    def choose(self, condition, yes, no):
        return f"({condition} ? {yes} : {no})"

    def let(self, name, type, value):
        return f"{type} {name} = {value};"

    def get(self, object, field):
        return f"{object}->{field}"

    def set(self, object, field, value):
        return f"{object}->{field} = {value};"

    def size(self, container):
        return f"((i64){container}->size)"

    def at(self, container, index):
        """An element, whose index is checked."""
        return f"AT({container}, {index})"

    def unchecked(self, container, index):
        return f"{container}->data[{index}]"

    def count(self, type, first, end, order):
        """The head of a loop of `c` over [first, end), in the order "up", "down", "twos" or "closed"."""
        first, end = self.cast(type, first), self.cast(type, end)
        return {
            "up": f"for ({type} c = {first}; c < {end}; c++)",
            "down": f"for ({type} c = {end}; c-- > {first};)",
            "twos": f"for ({type} c = {first}; c < {end}; c += 2)",
            "closed": f"for ({type} c = {first}; c <= {end}; c++)",
        }[order]

    def each(self):
        """The head of a loop over `x`, and the position of its `item`."""
        return "for (f64 *item = x->data; item != x->data + x->size; item++)", "(item - x->data)"

    def member(self, owner, field):
        return f"{owner}->{field}"

    def borrow(self, owner):
        return owner

    def release(self, owner):
        return f"free({owner});"

    def move(self, target, source):
        """Hands a box to an owner that has none."""
        return f"{target} = {source};"

    def replace(self, target, source):
        """Hands a box to an owner, which releases its own."""
        return f"{self.release(target)} {self.move(target, source)}"

    def table(self):
        """Lines that make a table and free it if `k` is 0, a read of it, and the line that frees it later."""
        make = "Table *table = (Table *)malloc(sizeof(Table)); if (!table) abort(); set_gain(table, m);"
        return f"{make} if (k == 0) free(table);", "table->gain", "if (k != 0) free(table);"

    def function(self, name, parameters, result, body, is_shared=False):
        """A shared function has other callers, so LLVM inlines it only if it is small."""
        listed = ", ".join(f"{type[1:]} *{n}" if type[0] == "&" else f"{type} {n}" for n, type in parameters)
        return f"{'' if is_shared else 'INLINE '}{result} {name}({listed}) {{ {body} }}"

    def kernel(self, name, body):
        return f"__attribute__((noinline)) u64 {name}(PARAMETERS) {{\n{body}\n}}"

    def unit(self, definitions, kernels):
        main = f"static Kernel *const kernels[] = {{{', '.join(kernels)}}};\n"
        main += "int main(int argc, char **argv) { return run_program(kernels[atoi(argv[1])]); }"
        return f'#include "program.h"\n\n{definitions}\n\n{main}\n'


class Cxx(C):
    name, suffix = "c++", "cpp"

    def size(self, container):
        return f"((i64){container}->size())"

    def at(self, container, index):
        return f"{container}->at({index})"

    def unchecked(self, container, index):
        return f"(*{container})[{index}]"

    def each(self):
        return "for (auto item = x->begin(); item != x->end(); ++item)", "(item - x->begin())"

    def borrow(self, owner):
        return f"{owner}.get()"

    def release(self, owner):
        return f"{owner}.reset();"

    def move(self, target, source):
        return f"{target} = std::move({source});"

    replace = move

    def table(self):
        make = "std::unique_ptr<Table> owner(new Table); Table *table = owner.get(); set_gain(table, m);"
        return f"{make} if (k == 0) owner.reset();", "table->gain", "owner.reset();"

    def function(self, name, parameters, result, body, is_shared=False):
        # The linker may pick another copy of an inline function, which Froe must allow for.
        return "inline " * is_shared + super().function(name, parameters, result, body, is_shared)


class Rust:
    name, suffix = "rust", "rs"

    def cast(self, type, value):
        return f"(({value}) as {type})"

    def choose(self, condition, yes, no):
        return f"(if {condition} {{ {yes} }} else {{ {no} }})"

    def let(self, name, type, value):
        return f"let mut {name}: {type} = {value};"

    def get(self, object, field):
        return f"{object}.{field}.get()"

    def set(self, object, field, value):
        return f"{object}.{field}.set({value});"

    def size(self, container):
        return f"({container}.len() as i64)"

    def at(self, container, index):
        return f"{container}[({index}) as usize]"

    unchecked = at

    def count(self, type, first, end, order):
        first, end = self.cast(type, first), self.cast(type, end)
        return {
            "up": f"for c in {first}..{end}",
            "down": f"for c in ({first}..{end}).rev()",
            "twos": f"for c in ({first}..{end}).step_by(2)",
            "closed": f"for c in {first}..={end}",
        }[order]

    def each(self):
        return "for (c, item) in x.iter().enumerate()", "c"

    def member(self, owner, field):
        return f"{owner}.{field}"

    def borrow(self, owner):
        return f"&mut *{owner}"

    def release(self, owner):
        return f"drop({owner});"

    def move(self, target, source):
        return f"{target} = {source};"

    replace = move

    def table(self):
        make = "let mut table = Box::new(Table { gain: 0, rest: [0; 1 << 18] }); set_gain(&mut table, m);"
        keep = "let table = if k == 0 { drop(table); None } else { Some(table) };"
        return f"{make} {keep}", "table.as_ref().unwrap().gain", "drop(table);"

    def function(self, name, parameters, result, body, is_shared=False):
        listed = ", ".join(f"{n}: {type}" for n, type in parameters)
        return f"{'pub' if is_shared else '#[inline]'} fn {name}({listed}) -> {result} {{ {body} }}" + (
            f"\n#[used] static KEEP_{name}: fn({listed}) -> {result} = {name};" if is_shared else ""
        )

    def kernel(self, name, body):
        parameters = "a: &mut Ints, b: &Ints, s: &mut Bytes, x: &Reals, o: &Object, p: &Object, "
        parameters += "marks: &[u8; 256], n: i64, m: i64, k: i64, far: u64"
        return f"#[inline(never)]\nfn {name}({parameters}) -> u64 {{\n{body}\n}}"

    def unit(self, definitions, kernels):
        head = "#![forbid(unsafe_code)]\n#![allow(warnings, unconditional_panic, overflowing_literals)]\n"
        main = f"fn main() {{ run_program(&[{', '.join(kernels)}]) }}"
        return f"{head}use program::*;\n\n{definitions}\n\n{main}\n"


LANGUAGES = {language.name: language for language in (C(), Cxx(), Rust())}
