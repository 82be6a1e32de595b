"""Renders Chat Completions requests through transformers. It reads one job from stdin and writes JSON to stdout."""

import json
import sys
from datetime import datetime
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from unittest.mock import patch

from tokenizers import Tokenizer, models
from transformers import AutoTokenizer, PreTrainedTokenizerBase, PreTrainedTokenizerFast


def read_request(body: str) -> tuple[list[dict[str, Any]], list[dict[str, Any]] | None]:
    """Prepares a request as a server does: arguments become objects, null content is empty, and results get names."""
    request = json.loads(body)
    names = {}
    for message in request["messages"]:
        message["content"] = message["content"] or ""
        for call in message.get("tool_calls", []):
            names[call["id"]] = call["function"]["name"]
            try:
                call["function"]["arguments"] = json.loads(call["function"]["arguments"])
            except json.JSONDecodeError:
                pass
        if message["role"] == "tool":
            message["name"] = names[message["tool_call_id"]]
    return request["messages"], request.get("tools")


def render(tokenizer: PreTrainedTokenizerBase, body: str) -> dict[str, str]:
    messages, tools = read_request(body)
    try:
        return {"text": tokenizer.apply_chat_template(messages, tools=tools, add_generation_prompt=True, tokenize=False)}
    except Exception as error:
        return {"error": str(error), "kind": type(error).__name__}


def main() -> None:
    job = json.load(sys.stdin)
    bare = PreTrainedTokenizerFast(tokenizer_object=Tokenizer(models.BPE()), **job["tokens"])
    shipped = Path(distribution("trl").locate_file("trl/chat_templates"))
    sources = {f"trl/{file.name}": file.read_text(encoding="utf-8") for file in sorted(shipped.glob("*.jinja"))}
    results = []
    with patch("transformers.utils.chat_template_utils.datetime") as clock:
        clock.now.return_value = datetime.fromisoformat(job["now"])
        for name, source in {**sources, **job["sources"]}.items():
            bare.chat_template = source
            results.append({"name": name, "source": source, "outcomes": [render(bare, body) for body in job["bodies"]]})
        for name in job["models"]:
            tokenizer = AutoTokenizer.from_pretrained(name)
            results.append({"name": name, "outcomes": [render(tokenizer, body) for body in job["bodies"]]})
    json.dump(results, sys.stdout)


main()
