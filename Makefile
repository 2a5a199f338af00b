BIN := .venv/bin
EXTRAS := bedrock,desktop,frames,linux,mcp,narration,openai,replay,vertex

.PHONY: eval test lint audit bench schemas test-live test-lowest test-windows testbed clean

# ARGS goes to the main command: make eval ARGS="--only travel-expense"
# The masking eval runs beside it, and its line is shown after.
eval: .venv/.core
	@mkdir -p reports
	@$(BIN)/python evals/masking.py >reports/masking.txt 2>&1 & \
	$(BIN)/recreplay eval $(ARGS); suite=$$?; wait $$!; masking=$$?; \
	cat reports/masking.txt; exit $$((suite ? suite : masking))

test: .venv/.extras
	$(BIN)/pytest $(ARGS)

test-live: .venv/.extras
	sh scripts/test-live.sh $(ARGS)

test-lowest: .venv/.extras
	sh scripts/test-lowest.sh $(EXTRAS) $(ARGS)

test-windows: .venv/.extras
	bash scripts/test-windows.sh $(ARGS)

testbed: .venv/.extras
	@$(BIN)/python -m evals.testbed $(ARGS)

lint: .venv/.extras
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

audit: .venv/.core
	@$(BIN)/recreplay audit $(ARGS)

bench: .venv/.bench
	@$(BIN)/python -m evals.benchmarks $(ARGS)

schemas: .venv/.core
	$(BIN)/python scripts/schemas.py

clean:
	rm -rf .venv reports dist

.venv/.core: pyproject.toml
	@echo "Installing recreplay into .venv" >&2
	@sh scripts/install.sh
	@touch $@

.venv/.bench: pyproject.toml
	@sh scripts/install.sh bench,linux,mcp,narration,replay
	@touch $@ .venv/.core

.venv/.extras: pyproject.toml
	@echo "Installing recreplay and its extras into .venv" >&2
	@sh scripts/install.sh dev,$(EXTRAS)
	@touch $@ .venv/.core
