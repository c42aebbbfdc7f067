# Shortcuts that install what is missing and then drive CMake.
#
#   make            build/lib/libFroe.so and the programs in build/bin
#   make plugin     only the plugin, added to the tree in PREFIX (default: build)
#   make test       the test suite; TESTS=test/Steady runs a part of it
#   make test-all   the test suite on every LLVM version, or on those in VERSIONS
#   make sanitize   the test suite, with Froe itself under ASan and UBSan
#   make fuzz       generated programs, from FUZZ_SEED; failures go to build/fuzz
#   make demo       two ordinary programs, with and without Froe
#   make bench      the kernels; BENCH=nests, scans, small, kinds, assist, generated, reported, ecosystems, libraries, adverse or shaders
#   make lint       clang-format, clang-tidy, ruff and mypy
#   make package    a .deb in build/
#   make try-install  the .deb, and the README's commands, each in a new Debian root; SUITE=trixie
#
# LLVM=N or LLVM_DIR chooses the LLVM. If build/ is for another one, the build goes to build-N,
# and its plugin is added to build/.

# Other builds use these names too, as the kernel's does LLVM=1.
usable = $(shell LLVM= LLVM_DIR= $(1)='$($(1))' bash -c '. scripts/llvm.sh && choose_llvm build && echo yes' 2>/dev/null)
$(foreach name,LLVM LLVM_DIR,$(if $(and $($(name)),$(filter environment,$(origin $(name)))),$(if $(call usable,$(name)),, \
  $(warning ignoring $(name)=$($(name)) in the environment: it names no LLVM that Froe runs on)$(eval $(name) :=))))
export LLVM LLVM_DIR
ifeq ($(origin BUILD),undefined)
BUILD := $(shell LLVM='$(LLVM)' LLVM_DIR='$(LLVM_DIR)' bash -c '. scripts/llvm.sh && build_folder')
ifeq ($(BUILD),)
$(error no LLVM was chosen)
endif
ADD_TO := $(if $(filter build,$(BUILD)),,build)
endif
export FROE_BUILD = $(BUILD)
export FROE_PREFIX = $(or $(PREFIX),build)
JOBS ?= $(shell nproc)
TESTS ?= test
BENCH ?= kernels
VERSIONS ?= $(shell grep -o '^[0-9]\+' cmake/llvm-versions.txt)
FUZZ_SEED ?= 1000
FUZZ_COUNT ?= 1000

.PHONY: all configure plugin test test-all sanitize fuzz demo bench lint package try-install clean
.NOTPARALLEL:

all: configure
	@cmake --build "$(BUILD)" -j $(JOBS)
	@$(if $(ADD_TO),scripts/add-plugin "$(BUILD)" $(ADD_TO))
	@# The wrappers would go on using a stale plugin of another version.
	@for version in $(VERSIONS); do \
	  [ "$(BUILD)" = build -a -f build/lib/libFroe-$$version.so -a -f build-$$version/build.ninja ] || continue; \
	  cmake --build build-$$version -j $(JOBS) --target Froe && scripts/add-plugin build-$$version build || exit; done

configure:
	@scripts/setup build
	@scripts/configure "$(BUILD)" $(CMAKE_FLAGS)

plugin: configure
	@cmake --build "$(BUILD)" -j $(JOBS) --target Froe
	@scripts/add-plugin "$(BUILD)" "$$FROE_PREFIX"

test:
	@scripts/setup
	@$(MAKE) --no-print-directory all
	@"$(BUILD)/test/run" -sv -j $(JOBS) $(LIT_FLAGS) $(addprefix "$(BUILD)"/,$(TESTS))

# All are built first, since one test takes the plugins of two.
test-all:
	@for goal in all test; do for version in $(VERSIONS); do \
	  $(MAKE) --no-print-directory $$goal LLVM=$$version LLVM_DIR= || exit; done; done

sanitize:
	@$(MAKE) --no-print-directory test BUILD=build-sanitize$(LLVM:%=-%) \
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

try-install: package
	@scripts/try-install deb "$(BUILD)"/froe_*.deb
	@scripts/try-install readme $(SUITE)

clean:
	rm -rf "$(BUILD)"
