"""ONNX models on the CPU: voice detection, intonation, embeddings and Piper."""

import importlib.util
from pathlib import Path
from typing import Any


def packaged(package: str, file: str) -> Path:
    """A file of an installed package, found without importing it."""
    found = importlib.util.find_spec(package)
    assert found and found.origin
    return Path(found.origin).parent / file


def open_session(model: Path, threads: int = 1, keeps_buffers: bool = True) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # older Windows builds ignore the variable in no_telemetry.py
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    # Idle threads that spin would take the cores from Whisper and the language model.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = keeps_buffers
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
