"""Stops the libraries we use from contacting their makers. It must run before any of them is imported."""

import os

OPT_OUTS = {
    "ORT_DISABLE_TELEMETRY": "1",  # ONNX Runtime otherwise stores a device id, and reports to Microsoft
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "LITELLM_OFFLINE_MODE": "True",  # litellm otherwise fetches its tables; older releases need each one named
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
}


def opt_out() -> None:
    os.environ.update(OPT_OUTS)
