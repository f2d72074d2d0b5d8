"""Times Hugging Face's LongformerModel at base size, encoding only, for benchmark.py.

Usage: hugging_face.py DOCUMENTS.jsonl fp32|bf16 THREADS

The weights are random, which costs the same as trained ones. No piece has global attention.
"""

import json
import sys
import time
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from transformers import LongformerConfig, LongformerModel, logging

SEGMENT = 4096
WINDOW = 512
BEGIN, PAD, END = 0, 1, 2


def encode(model: torch.nn.Module, segments: list[list[int]]) -> None:
    rows = [torch.tensor([BEGIN, *segment, END]) for segment in segments]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD)
    model(input_ids=ids, attention_mask=ids.ne(PAD).long())


def main() -> None:
    file, precision, threads = sys.argv[1:]
    logging.set_verbosity_error()
    torch.set_num_threads(int(threads))
    torch.set_grad_enabled(False)
    revision = "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
    tokenizer = Tokenizer.from_file(
        hf_hub_download("FacebookAI/roberta-base", "tokenizer.json", revision=revision)
    )
    config = LongformerConfig(
        vocab_size=tokenizer.get_vocab_size(),
        max_position_embeddings=SEGMENT + 2,
        attention_window=WINDOW,
        type_vocab_size=1,
    )
    model: torch.nn.Module = LongformerModel(config, add_pooling_layer=False)
    model.eval().to({"fp32": torch.float32, "bf16": torch.bfloat16}[precision])
    encode(model, [[]])

    began = time.monotonic()
    segments: list[list[int]] = []
    for line in Path(file).read_text("utf-8").splitlines():
        # Line breaks would be pieces of their own, which longcoref does not encode.
        text = " ".join(json.loads(line)["text"].split())
        ids = tokenizer.encode(text, add_special_tokens=False).ids
        step = SEGMENT - 2
        segments += (ids[at : at + step] for at in range(0, len(ids), step))
    # The model pads every segment to a multiple of the window.
    size = SEGMENT // max(WINDOW, *map(len, segments))
    for at in range(0, len(segments), size):
        encode(model, segments[at : at + size])
    print(json.dumps({"seconds": time.monotonic() - began}))


if __name__ == "__main__":
    main()
