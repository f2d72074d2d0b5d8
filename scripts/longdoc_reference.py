"""Runs fast-coref itself on variants of the parity checkpoints, for LongdocParityTest.

Usage: longdoc_reference.py FAST_COREF_CHECKOUT PARITY_FOLDER OUTPUT

Needs torch, transformers, omegaconf and scipy. It unpickles the parity checkpoints as
PyTorch does, so they must be ones that you trust. The "large" variant takes 2 GB of disk.
"""

import json
import shutil
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from omegaconf import OmegaConf
from transformers import AutoModel, LongformerConfig

SPEAKERS = ["-", "mary_ANN", "mary_ANN", "Speaker#2", "-", "Tom"]


@dataclass
class Variant:
    """A parity checkpoint with some settings changed; new weights are random."""

    fixture: str
    settings: dict[str, Any]
    speakers: bool = False
    large: bool = False


VARIANTS = {
    "top-k": Variant("longdoc-gated", {"mention_params.use_topk": True}),
    "genre": Variant("longdoc-gated", {"metadata_params.use_genre_feature": True}),
    "speakers": Variant("longdoc-mean", {}, speakers=True),
    "large": Variant(
        "longdoc-mean",
        {
            "doc_encoder.transformer.max_segment_len": 4096,
            "mention_params.use_topk": True,
            "mention_params.max_span_width": 20,
            "mention_params.emb_size": 20,
            "mention_params.mlp_size": 3000,
            "memory.emb_size": 20,
            "memory.mlp_size": 3000,
        },
        large=True,
    ),
}


def write_large_encoder(folder: Path) -> None:
    """Longformer-large with random weights, in PyTorch's older file format."""
    config = LongformerConfig(
        vocab_size=50267,
        hidden_size=1024,
        num_hidden_layers=24,
        num_attention_heads=16,
        intermediate_size=4096,
        max_position_embeddings=4098,
        attention_window=512,
        type_vocab_size=1,
        layer_norm_eps=1e-5,
    )
    config.save_pretrained(folder)
    weights = AutoModel.from_config(config).state_dict()
    file = folder / "pytorch_model.bin"
    torch.save(weights, file, _use_new_zipfile_serialization=False)


def write_checkpoint(variant: Variant, fixture: Path, folder: Path) -> Any:
    """Saves the variant as fast-coref would, and returns the network."""
    torch.manual_seed(1)
    encoder = folder / "doc_encoder"
    encoder.mkdir(parents=True)
    for file in (fixture / "doc_encoder").iterdir():
        shutil.copyfile(file, encoder / file.name)
    if variant.large:
        write_large_encoder(encoder)
    checkpoint = torch.load(fixture / "model.pth", weights_only=False)
    config = checkpoint["config"]
    config.model.doc_encoder.transformer.model_str = str(encoder)
    for setting, value in variant.settings.items():
        OmegaConf.update(config.model, setting, value)
    ranking = import_module("model.entity_ranking_model")
    network = ranking.EntityRankingModel(config.model, config.trainer).eval()
    heads = {k: v for k, v in network.state_dict().items() if "lm_encoder." not in k}
    if not variant.large:
        for name, trained in checkpoint["model"].items():
            heads[name][..., : trained.shape[-1]] = trained
    torch.save(checkpoint | {"model": heads}, folder / "model.pth")
    return network


def tokenize(network: Any, row: dict[str, Any]) -> tuple[dict[str, Any], list[int]]:
    """The network's input, and the word of each piece."""
    tokenizer = network.get_tokenizer()
    length = network.config.doc_encoder.transformer.max_segment_len
    if "speakers" not in row:
        plain = import_module("inference.tokenize_doc")
        document = plain.tokenize_and_segment_doc(row["sentences"], tokenizer, length)
        return document | {"doc_key": "none"}, document["subtoken_map"]
    lines = []
    for words, speaker in zip(row["sentences"], row["speakers"], strict=True):
        lines += [f"d 0 0 {word} * * - - - {speaker or '-'} * -" for word in words]
        lines.append("")
    options = SimpleNamespace(tokenizer=tokenizer, add_speaker=True, seg_len=length)
    ontonotes = import_module("data_processing.process_ontonotes")
    document = ontonotes.get_document(("none", lines), options)
    tensors = import_module("data_utils.tensorize_dataset").TensorizeDataset(tokenizer)
    return tensors.tensorize_data([document])[0], document["orig_subtoken_map"]


@torch.no_grad()
def answer(network: Any, row: dict[str, Any]) -> dict[str, Any]:
    """The row with the network's segments, mentions and clusters."""
    document, word_of = tokenize(network, row)
    links: list[list[float]] = [[]]
    hook = network.memory_net.mem_coref_mlp.register_forward_hook(
        lambda _layer, _pairs, scores: links.append(scores.flatten().tolist())
    )
    pieces, scores, _, actions = network(document)
    hook.remove()
    spans = [(word_of[first], word_of[last]) for first, last in pieces]
    finder = network.config.mention_params
    clusters = import_module("model.utils").action_sequences_to_clusters(actions, spans)
    return row | {
        "candidates": finder.top_span_ratio if finder.use_topk else 0,
        "segments": document["sentences"],
        "mentions": [
            {"words": span, "score": score, "link_scores": link}
            for span, score, link in zip(spans, scores, links, strict=True)
        ],
        "clusters": clusters,
    }


def sort_exactly(starts: Any, ends: Any, return_sorted_indices: bool) -> Any:
    """By start, then end. fast-coref's key, start + 1e-5 * end, is lost to rounding."""
    assert return_sorted_indices
    order = torch.argsort(starts * 2**32 + ends)
    return starts[order], ends[order], order


def main(checkout: Path, parity: Path, output: Path) -> None:
    sys.path.insert(0, str(checkout / "src"))
    finder = import_module("model.mention_proposal.mention_proposal_module")
    vars(finder)["sort_mentions"] = sort_exactly
    for name, variant in VARIANTS.items():
        fixture = parity / variant.fixture
        network = write_checkpoint(variant, fixture, output / name)
        lines = (fixture / "expected.jsonl").read_text().splitlines()
        with (output / name / "expected.jsonl").open("w") as expected:
            for line in lines[-1:] if variant.large else lines:
                row = json.loads(line)
                if variant.speakers:
                    turns = SPEAKERS * len(row["sentences"])
                    names = turns[: len(row["sentences"])]
                    row["speakers"] = ["" if who == "-" else who for who in names]
                print(json.dumps(answer(network, row)), file=expected)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
