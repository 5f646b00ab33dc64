# A front for the CMake presets. Each target first installs the packages that it lacks: see scripts/install-packages.

# Further arguments for configuring, such as CMAKE_FLAGS=-DMAPWRIGHT_WARNINGS_AS_ERRORS=ON.
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CMAKE_GENERATOR ?= Ninja

# The system's own, which sees the python3-* packages.
PYTHON ?= /usr/bin/python3
NODE_MODULES = tests/integration/node_modules/.package-lock.json
WORKBENCH_MODULES = workbench/node_modules/.package-lock.json
CONFIGURE = cmake --log-level=WARNING $(CMAKE_FLAGS) --preset

.PHONY: all workbench blender-addon deb demo lint bench docs example-report clean
.PHONY: test test-sanitize test-integration test-portable test-thorough coverage fuzz pin
.NOTPARALLEL:

all:
	@scripts/install-packages build
	$(CONFIGURE) release
	cmake --build --preset release --parallel $(JOBS) --target mapwright_installables
	@$(MAKE) --no-print-directory workbench || echo "The command is built, but not the web page of \"mapwright serve\": that needs Node.js and npm."

workbench: $(WORKBENCH_MODULES)
	node workbench/build.js build/workbench

deb: all
	@scripts/install-packages deb
	cd build && cpack

blender-addon:
	@mkdir -p build
	cd integrations/blender && cmake -E tar cf ../../build/mapwright_blender.zip --format=zip mapwright_blender/*.py

demo: all
	@mkdir -p build/demo
	build/mapwright generate examples/mine.yaml -o build/demo/mine.glb -o build/demo/mine.json -o build/demo/mine-top.png
	build/mapwright export build/demo/mine.json --view iso -o build/demo/mine.png
	@echo
	@echo "The level, for any engine or glTF viewer:  $(CURDIR)/build/demo/mine.glb"
	@echo "Its picture:                               $(CURDIR)/build/demo/mine.png"
	@echo "Its map, coloured by height:               $(CURDIR)/build/demo/mine-top.png"
	@echo "To tweak it and play it in the browser:    build/mapwright serve examples"

test test-sanitize: PRESET = $(@:test-%=%)
test test-sanitize:
	@scripts/install-packages build test
	$(CONFIGURE) $(PRESET)
	cmake --build --preset $(PRESET) --parallel $(JOBS)
	ctest --preset $(PRESET) --parallel $(JOBS)

test-integration: $(NODE_MODULES) workbench
	@scripts/install-packages build test integration deb installing engines
	$(CONFIGURE) test
	cmake --build --preset test --parallel $(JOBS)
	scripts/python-env package
	PYTHON=$(PYTHON) JOBS=$(JOBS) scripts/test-integration

test-portable:
	@scripts/install-packages build test portable
	$(CONFIGURE) test
	cmake --build --preset test --parallel $(JOBS) --target digests mapwright_cli
	scripts/test-portable

# What "make test" takes only a sample of.
test-thorough:
	@scripts/install-packages build test
	$(CONFIGURE) test
	cmake --build --preset test --parallel $(JOBS) --target test_faults test_properties test_cavern_promises
	build/tests/test_faults all
	build/tests/test_properties 300
	build/tests/test_cavern_promises 10000

coverage:
	@scripts/install-packages build test coverage
	$(CONFIGURE) coverage
	cmake --build --preset coverage --parallel $(JOBS)
	find build/coverage -name '*.gcda' -delete
	ctest --preset coverage --parallel $(JOBS)
	gcovr -j $(JOBS) --filter src/ --gcov-ignore-parse-errors --print-summary --fail-under-line 90 \
		--output build/coverage/lines.txt build/coverage/CMakeFiles/mapwright_objects.dir

FUZZ_SECONDS ?= 600
fuzz:
	@scripts/install-packages build test fuzz
	$(CONFIGURE) fuzz
	cmake --build --preset fuzz --parallel $(JOBS) --target fuzzer
	scripts/fuzz $(FUZZ_SECONDS)

pin:
	$(CONFIGURE) test
	cmake --build --preset test --parallel $(JOBS) --target digests
	PIN=yes tests/portable/compare all 1 $(CURDIR)/build/tests/digests
	PIN=yes tests/portable/compare-outside $(CURDIR)/build/tests/digests

lint: $(NODE_MODULES) $(WORKBENCH_MODULES)
	@scripts/install-packages build test lint
	$(CONFIGURE) test
	scripts/lint

bench:
	@scripts/install-packages build test bench
	$(CONFIGURE) test
	cmake --build --preset test --parallel $(JOBS)
	scripts/python-env package
	$(PYTHON) bench/run.py

docs: all
	build/mapwright describe --markdown > build/options.md
	mv build/options.md docs/options.md

# On one thread, so that the times in it are not those of threads that share a core.
example-report: all
	build/mapwright batch examples/cavern-lava.yaml --seeds 1..10000 --threads 1 --compare plan_ms,lava_rooms \
		-o docs/example-report.html

clean:
	rm -rf build tests/integration/node_modules workbench/node_modules .mypy_cache .ruff_cache

%/node_modules/.package-lock.json: %/package-lock.json
	@scripts/install-packages node
	cd $* && npm ci --no-audit --no-fund
