PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements/constraints.txt

.PHONY: demo test test-tools test-paper test-programs test-browser compiled lint peers micropython

demo: .venv/run.stamp
	$(BIN)/pigasus demo $(ARGS)

# These drive other real programs: ALSA, mosquitto, NetworkManager, the Pi's libraries, a fuzzer and a robot's command.
WITH_PROGRAMS := tests/show/speaker tests/show/mqtt tests/network tests/pi tests/web/test_schema.py tests/test_hil_hands.py

# The builder's tools: the doctor, the bench trial, the benchmarks, the drawings, and the hardware tests on modelled readers.
TOOLS := tests/doctor tests/trial tests/bench tests/hw tests/hil

# Three workers even on two cores: many tests spend much of their time waiting for another process.
test: compiled peers
	$(BIN)/pytest -n 3 --dist worksteal $(addprefix --ignore ,tests/browser tests/paper $(TOOLS) $(WITH_PROGRAMS)) $(ARGS)

test-tools: compiled peers
	$(BIN)/pytest -n 3 --dist worksteal $(TOOLS) $(ARGS)

# These draw every PDF, on both sizes of paper.
test-paper: compiled
	$(BIN)/pytest -n 2 --dist worksteal tests/paper $(ARGS)

test-programs: compiled peers
	$(BIN)/pytest -n 3 --dist worksteal $(WITH_PROGRAMS) $(ARGS)

test-browser: compiled
	$(BIN)/pytest -n 4 --dist worksteal tests/browser $(ARGS)

# The tests start many processes, which should not each compile the code, whatever the environment says.
compiled: .venv/dev.stamp
	$(BIN)/python -m compileall -q controller firmware
	$(BIN)/python -m pigasus.catalogues

lint: .venv/dev.stamp node_modules/.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Pigasus needs Python 3.11 or newer. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml requirements/constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/dev.stamp: pyproject.toml requirements/constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@ .venv/run.stamp

node_modules/.stamp: package.json package-lock.json
	npm ci --silent
	touch $@

# The stock drivers share an import name and ask for Pi-only packages, so each gets a folder of its own.
peers: .tools/peers/mfrc522/.stamp .tools/peers/mfrc522-python/.stamp

.tools/peers/%/.stamp: | $(BIN)/python
	$(PIP) --no-deps --upgrade --target $(@D) $*
	touch $@

micropython: .tools/micropython/bin/micropython

.tools/micropython/bin/micropython:
	micromamba create --yes --quiet --prefix $(CURDIR)/.tools/micropython --channel conda-forge micropython=1.29

# The Pi's own libraries, which the tests run on a modelled kernel. spidev needs a C compiler.
.PHONY: pi-libraries
pi-libraries: .tools/pi-libraries/.stamp

.tools/pi-libraries/.stamp: | $(BIN)/python
	$(PIP) --upgrade --target $(@D) lgpio==0.2.2.0 spidev==3.8
	touch $@

.PHONY: hw board test-board test-appliance

hw: .venv/dev.stamp
	$(BIN)/python -m hw.generate $(ARGS)

# These two need Debian 12's KiCad 6 and gerbv.
board: .venv/dev.stamp
	$(BIN)/python -m hw.generate.board $(ARGS)

test-board: .venv/dev.stamp
	$(BIN)/pytest tests/hw/board_in_kicad.py $(ARGS)

# Boots containers, so it needs root and debootstrap. One system only: make test-appliance ARGS="-k trixie"
test-appliance: .venv/dev.stamp pi-libraries
	$(BIN)/pytest -x -v tests/systemd/appliance_story.py tests/systemd/upgrade_story.py $(ARGS)

# Brings the catalogues up to date with the code. A new language: make messages ARGS=es
.PHONY: messages
messages: .venv/dev.stamp
	$(BIN)/python -m tests.languages.messages $(ARGS)

# The speaker with real piper. It fetches one voice from huggingface.co.
.PHONY: test-voice bench-speaker
test-voice: .venv/voice.stamp
	$(BIN)/pytest tests/show/speaker/with_piper.py $(ARGS)

bench-speaker: .venv/voice.stamp
	$(BIN)/python -m tests.benchmarks.speaker $(ARGS)

.venv/voice.stamp: .venv/dev.stamp
	$(PIP) --editable '.[voice]'
	touch $@

.PHONY: bench-service
bench-service: .venv/dev.stamp
	$(BIN)/python -m tests.benchmarks.service $(ARGS)

.PHONY: bench-lights
bench-lights: .venv/dev.stamp
	$(BIN)/python -m tests.benchmarks.lights $(ARGS)

.PHONY: bench-limits
bench-limits: .venv/dev.stamp
	$(BIN)/python -m tests.benchmarks.limits $(ARGS)

.PHONY: bench-storage
bench-storage: .venv/dev.stamp
	$(BIN)/python -m tests.benchmarks.storage $(ARGS)

.PHONY: bench
bench: .venv/run.stamp peers
	$(BIN)/pigasus bench --plot docs/photo-finish.svg $(ARGS)

# The Pico's firmware on an emulated RP2040. The build needs Debian and an Arm toolchain; see docs/emulator.md.
.PHONY: emulator test-pico bench-pico
emulator: .tools/pico/firmware.bin node_modules/.stamp

.tools/pico/firmware.bin: tests/emulator/build.sh | $(BIN)/python
	PYTHON=$(CURDIR)/$(BIN)/python $< $(@D)

test-pico: .venv/dev.stamp peers emulator
	$(BIN)/pytest -n 2 --dist worksteal tests/emulator $(ARGS)

bench-pico: .venv/dev.stamp emulator
	$(BIN)/python -m tests.benchmarks.pico $(ARGS)
