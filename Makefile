# Shortcuts that install what is missing and then drive CMake.
#
#   make            build/lib/libFroe.so and the programs in build/bin
#   make test       the test suite; TESTS=test/Steady runs a part of it
#   make sanitize   the test suite, with Froe itself under ASan and UBSan
#   make fuzz       generated programs, from FUZZ_SEED; failures go to build/fuzz
#   make demo       an ordinary program, with and without Froe
#   make bench      the kernels; BENCH=nests, scans, small, kinds, generated, reported, ecosystems, libraries, adverse or shaders
#   make lint       clang-format, clang-tidy, ruff and mypy
#   make package    a .deb in build/

BUILD ?= build
JOBS ?= $(shell nproc)
TESTS ?= test
BENCH ?= kernels
FUZZ_SEED ?= 1000
FUZZ_COUNT ?= 1000

.PHONY: all test sanitize fuzz demo bench lint package clean
.NOTPARALLEL:

all:
	@scripts/setup build
	@scripts/configure "$(BUILD)" $(CMAKE_FLAGS)
	@cmake --build "$(BUILD)" -j $(JOBS)

test:
	@scripts/setup
	@$(MAKE) --no-print-directory all
	@"$(BUILD)/test/run" -sv -j $(JOBS) $(LIT_FLAGS) $(addprefix "$(BUILD)"/,$(TESTS))

sanitize:
	@$(MAKE) --no-print-directory test BUILD=build-sanitize \
	  CMAKE_FLAGS="-DFROE_SANITIZE=ON '-DCMAKE_CXX_FLAGS=-O1 -gline-tables-only'"

fuzz: all
	@scripts/setup fuzz
	@scripts/fuzz "$(BUILD)" $(FUZZ_SEED) $(FUZZ_COUNT)

demo: all
	@python3 examples/demo/demo.py "$(BUILD)"

bench: all
	@scripts/setup bench $(filter ecosystems libraries shaders,$(BENCH))
	@python3 bench/run.py $(BENCH) --plugin "$(BUILD)/lib/libFroe.so"

lint: all
	@scripts/setup lint
	@JOBS=$(JOBS) scripts/lint "$(BUILD)"

package: all
	@scripts/setup package
	@cd "$(BUILD)" && cpack

clean:
	rm -rf "$(BUILD)"
