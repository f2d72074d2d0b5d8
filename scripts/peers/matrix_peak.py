"""Prints the most GFLOP/s that one large linear layer reaches in each precision, for benchmark.py.

Usage: matrix_peak.py THREADS PRECISION...
"""

import json
import sys
import time
import warnings
from collections.abc import Callable, Iterator

import torch

# PyTorch announces, some of it on import, that these two are moving to other packages.
warnings.simplefilter("ignore")
from torch.ao.quantization import quantize_dynamic
from torch.utils.mkldnn import to_mkldnn

ROWS, WIDTH, INNER = 2048, 768, 3072


def kernels(precision: str) -> Iterator[Callable[[], object]]:
    """Every way that PyTorch offers, since the best differs by processor."""
    layer = torch.nn.Sequential(torch.nn.Linear(WIDTH, INNER))
    rows = torch.randn(ROWS, WIDTH)
    if precision == "int8":
        quantised = quantize_dynamic(layer)
        yield lambda: quantised(rows)
        return
    types = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
    layer, rows = layer.to(types[precision]), rows.to(types[precision])
    yield lambda: layer(rows)
    if precision == "fp32" and torch.backends.mkldnn.is_available():
        packed, packed_rows = to_mkldnn(layer), rows.to_mkldnn()
        yield lambda: packed(packed_rows)


def gigaflops(kernel: Callable[[], object]) -> float:
    """The best call of a second's worth."""
    seconds: list[float] = []
    while sum(seconds) < 1 or len(seconds) < 3:
        began = time.perf_counter()
        kernel()
        seconds.append(time.perf_counter() - began)
    return 2 * ROWS * WIDTH * INNER / min(seconds) / 1e9


if __name__ == "__main__":
    torch.set_num_threads(int(sys.argv[1]))
    torch.set_grad_enabled(False)
    print(json.dumps({p: max(map(gigaflops, kernels(p))) for p in sys.argv[2:]}))
