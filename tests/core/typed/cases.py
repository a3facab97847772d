import json
from pathlib import Path

INPUT_CASES = json.loads(Path(__file__).with_name("input_cases.json").read_text(encoding="utf-8"))
