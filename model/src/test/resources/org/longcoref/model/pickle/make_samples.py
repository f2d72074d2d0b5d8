"""Writes the checkpoints that CheckpointTest reads. Needs torch and omegaconf."""

from collections import OrderedDict
from pathlib import Path

import torch
from omegaconf import OmegaConf

plain = torch.arange(6.0).reshape(2, 3)
checkpoint = {
    "model": OrderedDict(
        plain=plain,
        transposed=plain.T,
        column=plain[:, 1],
        parameter=torch.nn.Parameter(torch.tensor([7.25, 8.0])),
        ids=torch.arange(3),
        half=torch.tensor([-1.5, 65504, 2**-24, -torch.inf], dtype=torch.float16),
        bfloat=torch.tensor([-2.5, 2.0**100], dtype=torch.bfloat16),
        double=torch.tensor([0.1], dtype=torch.float64),
        scalar=torch.tensor(9.0),
        empty=torch.zeros(0, 2),
    ),
    "config": OmegaConf.create(
        {
            "name": "Zoë",
            "sizes": [-3, 70_000, -5_000_000_000],
            "deep": {"rate": 0.4, "on": True, "no": None},
        }
    ),
}
here = Path(__file__).parent
torch.save(checkpoint, here / "zip.pth")
torch.save(checkpoint, here / "protocol4.pth", pickle_protocol=4)
torch.save(checkpoint, here / "legacy.pth", _use_new_zipfile_serialization=False)
