"""A checkpoint's tensors as float32 arrays. gguf reads them, as safetensors' own numpy reader refuses bfloat16."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import gguf
import numpy as np
from gguf.utility import SafetensorsLocal
from numpy.typing import NDArray


class Checkpoint(Mapping[str, NDArray[np.float32]]):
    """Tensors by name, each read when asked for, so that memory holds one at a time."""

    def __init__(self, folder: Path) -> None:
        self._stored = {
            name: tensor
            for shard in sorted(folder.glob("*.safetensors"))
            for name, tensor in SafetensorsLocal(shard).tensors.items()
        }

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        stored = self._stored[name]
        data = np.array(stored.mmap_bytes())  # a copy, since each map holds a file open and macOS allows 256
        return gguf.dequantize(data, gguf.GGMLQuantizationType[stored.dtype]).reshape(stored.shape)

    def mapped(self, name: str) -> NDArray[np.float32]:
        """One that is stored as float32, left on disk."""
        return self._stored[name].mmap_bytes().view(np.float32).reshape(self._stored[name].shape)

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)
