#!/usr/bin/env python3
"""Runs longcoref's own TorchScript in fp16 on a GPU, and compares it with fp32 on the CPU.

It needs only Python and PyTorch: no Java, no network and no model. It replays the calls that Java
made for one real batch, on seeded weights of the real shapes. Without a GPU it all runs on the CPU.
"""

import argparse
import io
import json
import resource
import sys
import time
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch

Json = dict[str, Any]

RECORDINGS = Path(__file__).parent / "recordings"
# Of a result's length. fp16 has about three digits, and errors add up over the layers.
TOLERANCE = 0.02
# The smallest error may tip which spans it finds. "read_given" does the same for fixed ones.
UNCOMPARED = "read"
TIMED_ROUNDS = 5


def load(archive: bytes, recording: Json, setup: str, device: str) -> Any:
    network = torch.jit.load(io.BytesIO(archive))
    network.start(device)
    seeded = torch.Generator().manual_seed(0)
    for name, tensor in sorted(recording["weights"].items()):
        values = torch.randn(tensor["shape"], generator=seeded).flatten()
        network.allocate(name, tensor["shape"])
        network.fill(name, 0, values * tensor["deviation"] + tensor["mean"])
    replay(network, recording[setup])
    return network


def replay(network: Any, calls: list[Json]) -> list[Any]:
    results: list[Any] = []
    for call in calls:
        arguments = [argument(noted, results) for noted in call["arguments"]]
        results.append(getattr(network, call["method"])(*arguments))
    return results


def argument(noted: Any, results: list[Any]) -> Any:
    if not isinstance(noted, dict):
        return noted
    [(kind, value)] = noted.items()
    if kind == "result":
        return results[value]
    return torch.tensor(value, dtype=getattr(torch, kind))


def values_by_method(calls: list[Json], results: list[Any]) -> dict[str, Any]:
    parts = defaultdict(list)
    for call, result in zip(calls, results, strict=True):
        if call["method"] != UNCOMPARED:
            parts[call["method"]].append(result.float().cpu().flatten())
    return {method: torch.cat(each) for method, each in parts.items()}


def error(got: Any, expected: Any) -> float:
    finite = expected.isfinite()
    if got.shape != expected.shape or not torch.equal(got.isfinite(), finite):
        return float("inf")
    return float((got[finite] - expected[finite]).norm() / expected[finite].norm())


def pieces_a_second(network: Any, recording: Json, on_gpu: bool) -> tuple[int, float]:
    """On a GPU the batch is repeated to the size that the product gives one."""
    *_, call = (call for call in recording["batch"] if call["method"] == "encode")
    ids, positions, starts = (argument(noted, []) for noted in call["arguments"])
    copies = recording["gpu_batch_pieces"] // len(ids) if on_gpu else 1
    bounds = [copy * len(ids) + at for copy in range(copies) for at in starts[1:]]
    batch = ids.repeat(copies), positions.repeat(copies), [0, *bounds]
    seconds = []
    for _ in range(TIMED_ROUNDS if on_gpu else 1):
        began = time.perf_counter()
        # Reading a value waits for the device.
        float(network.encode(*batch)[-1, 0])
        seconds.append(time.perf_counter() - began)
    return bounds[-1], bounds[-1] / min(seconds)


def peak_memory(on_gpu: bool) -> str:
    if on_gpu:
        return f"{torch.cuda.max_memory_allocated() / 1e6:,.0f} MB of GPU memory"
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return f"{peak / 1e6:,.0f} MB resident"


def check(model: str, on_gpu: bool) -> bool:
    with zipfile.ZipFile(RECORDINGS / f"{model}.zip") as saved:
        archive = saved.read("network.pt")
        recording = json.loads(saved.read("calls.json"))
    batch = recording["batch"]
    exact = replay(load(archive, recording, "fp32", "cpu"), batch)
    expected = values_by_method(batch, exact)
    fused = on_gpu and torch.cuda.get_device_capability()[0] >= 8
    if on_gpu:
        torch.cuda.reset_peak_memory_stats()
    setup = "fp16_fused" if fused else "fp16"
    network = load(archive, recording, setup, "cuda:0" if on_gpu else "cpu")
    got = values_by_method(batch, replay(network, batch))
    errors = {method: error(got[method], expected[method]) for method in expected}
    print(f"\n{model}, in fp16{' with fused attention' if fused else ''}")
    for method, share in errors.items():
        verdict = "ok" if share <= TOLERANCE else "WRONG"
        print(f"  {method:<16} differs from fp32 by {share:.2%}  {verdict}")
    pieces, rate = pieces_a_second(network, recording, on_gpu)
    print(f"  encodes {rate:,.0f} pieces a second, in batches of {pieces:,}")
    print(f"  peak: {peak_memory(on_gpu)}")
    return all(share <= TOLERANCE for share in errors.values())


def main() -> None:
    models = sorted(file.stem for file in RECORDINGS.glob("*.zip"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=models, default=models)
    chosen = parser.parse_args().models
    on_gpu = torch.cuda.is_available()
    where = torch.cuda.get_device_name() if on_gpu else "the CPU: no GPU is checked"
    print(f"PyTorch {torch.__version__} on {where}")
    # As Java runs it.
    with torch.no_grad(), torch.jit.optimized_execution(False):
        verdicts = [check(model, on_gpu) for model in chosen]
    if not all(verdicts):
        sys.exit(f"fp16 differs from fp32 by more than {TOLERANCE:.0%}.")


if __name__ == "__main__":
    main()
