# make run      build, and open the playground      DEMO=NAME, or LEVEL=FILE of your own
# make test     every test, optimized and sanitized  TESTS=REGEX for some
# make lint     clang-format, -tidy, ruff and mypy   FILES="..." for some
# make format   rewrite the sources in the house style
# make bench    Carom beside its peers               FILTER="WORDS" for some
# make fuzz     the core and the level readers, under libFuzzer  FUZZ="core" or "level", SECONDS=N for each
# make coverage the share of the lines of src/ that the tests run
# make dist     dist/carom.h and dist/carom.c, to drop into any project
# make wheel    dist/carom-*.whl for Python, with every level format, tried in a clean place
# make portability  the core's tests on other compilers and processors  ON="PLATFORMS" for some
#
# Each installs the system packages that it lacks. The work itself is CMake's.

FILES ?= $(shell find app bench examples include python src tests -name '*.[ch]' -o -name '*.cpp' \
    -o -name '*.py' -o -name '*.pyi')
PYTHON_FILES = $(filter %.py %.pyi,$(FILES))
C_FILES = $(filter-out $(PYTHON_FILES),$(FILES))
SECONDS ?= 1200
FUZZ ?= core level
FUZZ_FLAGS_level = -timeout=10
# One step of a jam may use all its million rounds, which takes a minute under the sanitizers.
FUZZ_FLAGS_core = -timeout=180 -entropic_scale_per_exec_time=1
SEEDS_level = tests/fuzz/seeds tests/level/samples
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

configure = cmake -S . -B build/$(1) -G Ninja --log-level=WARNING
STRICT = -DCAROM_STRICT=ON -DCAROM_TEST_ONE_UNIT=ON
VENV = $(CURDIR)/build/venv
PYTHON = -DCAROM_PYTHON=ON -DPython_EXECUTABLE='$(VENV)/bin/python'
CTEST = ctest -j $(JOBS) --output-on-failure --no-tests=error $(if $(TESTS),-R '$(TESTS)')

.PHONY: run test test-optimized test-sanitized lint format bench fuzz coverage dist wheel portability clean
.NOTPARALLEL:

run:
	@scripts/need build play
	@$(call configure,release)
	@cmake --build build/release --target carom_command
	build/release/carom play $(if $(LEVEL),"$(LEVEL)",$(DEMO))

test: test-optimized test-sanitized

test-optimized:
	@scripts/need build play test bench
	@scripts/venv test
	$(call configure,optimized) $(STRICT) -DCAROM_TEST_RACES=ON $(PYTHON) \
	    -DCAROM_CLASSIC_PYGAME='$(VENV)/pygame'
	cmake --build build/optimized
	$(CTEST) --test-dir build/optimized

test-sanitized:
	@scripts/need build play test
	@scripts/venv test
	$(call configure,sanitized) $(STRICT) $(PYTHON) -DCAROM_SANITIZE=ON -DCAROM_BENCH=OFF \
	    -DCAROM_INSTALL=OFF -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1'
	cmake --build build/sanitized
	$(CTEST) --test-dir build/sanitized

lint:
	@scripts/need build play test bench lint
	@scripts/venv lint
	@$(if $(PYTHON_FILES),build/venv/bin/ruff format --quiet --diff $(PYTHON_FILES) && \
	    build/venv/bin/ruff check $(PYTHON_FILES) && build/venv/bin/mypy)
	@$(if $(C_FILES),clang-format --dry-run --Werror $(C_FILES))
	@$(call configure,lint) -DCAROM_INSTALL=OFF -DCMAKE_EXPORT_COMPILE_COMMANDS=ON $(PYTHON)
	@scripts/tidy build/lint $(JOBS) $(C_FILES)

format:
	@scripts/need lint
	@$(if $(C_FILES),clang-format -i $(C_FILES))
	@$(if $(PYTHON_FILES),scripts/venv lint && build/venv/bin/ruff format $(PYTHON_FILES))

bench:
	@scripts/need build bench
	@scripts/venv bench
	@$(call configure,release) $(PYTHON)
	@cmake --build build/release --target benchmarks _carom
	@export BENCH_PYTHON=build/venv/bin/python; status=0; for source in bench/bench_*.c; do \
	    build/release/$${source%.c} $(FILTER) || status=1; done; \
	    for script in bench/bench_*.py; do \
	    PYTHONPATH=build/release/python $$BENCH_PYTHON $$script $(FILTER) || status=1; done; \
	    exit $$status

fuzz:
	@scripts/need build test fuzz
	@$(call configure,fuzz) -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link \
	    -DCAROM_SANITIZE=ON -DCAROM_BENCH=OFF -DCAROM_INSTALL=OFF -DCMAKE_BUILD_TYPE=Debug \
	    -DCMAKE_C_FLAGS_DEBUG='-O1 -g1'
	@cmake --build build/fuzz --target $(FUZZ:%=fuzz_%)
	@mkdir -p $(FUZZ:%=build/fuzz/corpus/%)
	$(foreach name,$(FUZZ),build/fuzz/fuzz_$(name) -max_total_time=$(SECONDS) \
	    $(FUZZ_FLAGS_$(name)) -len_control=0 -artifact_prefix=build/fuzz/ build/fuzz/corpus/$(name) $(SEEDS_$(name)) &&) true

coverage:
	@scripts/need build test gcc coverage
	@$(call configure,coverage) -DCMAKE_C_COMPILER=gcc -DCAROM_BENCH=OFF -DCAROM_INSTALL=OFF \
	    -DCAROM_APP=OFF -DCAROM_EXAMPLES=OFF -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-Og --coverage'
	@cmake --build build/coverage
	@find build/coverage -name '*.gcda' -delete
	$(CTEST) --test-dir build/coverage
	@# The test of threads races on the counters, which leaves some branch counts negative.
	gcovr --root . --filter src/ --gcov-ignore-parse-errors --fail-under-line 90 build/coverage

dist:
	@scripts/need dist
	cmake -DOUT=dist -P cmake/dist.cmake

wheel:
	@scripts/need build
	@scripts/venv wheel
	scripts/wheel

portability:
	@TESTS='$(TESTS)' scripts/portability $(JOBS) $(ON)

clean:
	rm -rf build dist
