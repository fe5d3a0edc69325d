"""Which built-in model runs, and on what."""

import json

import pytest
import xllamacpp

from voiceinterview.models import tiers
from voiceinterview.models.base import Profile, Request
from voiceinterview.models.choose import embedded_profile
from voiceinterview.models.embedded import EmbeddedModel
from voiceinterview.models.tiers import TIERS, Machine

HELLO = Request("any", [{"role": "user", "content": "Say hello."}], 4)
QUICK, SLOW, CRAMPED = Machine(16e9, 200, False), Machine(16e9, 20, False), Machine(4e9, 200, False)


@pytest.mark.parametrize(
    ("machine", "downloaded", "chosen"),
    [
        (QUICK, [], "smollm3"),
        (SLOW, [], "smollm2"),
        (CRAMPED, list(TIERS), "smollm2"),
        (Machine(16e9, 20, True), [], "smollm3"),
        (QUICK, ["smollm2"], "smollm2"),
    ],
)
def test_the_tier_suits_the_machine_but_never_changes_under_a_study(tmp_path, monkeypatch, machine, downloaded, chosen):
    monkeypatch.setenv("VOICEINTERVIEW_CACHE", str(tmp_path))
    monkeypatch.setattr(tiers, "measure", lambda: machine)
    for name in downloaded:
        TIERS[name].weights.folder.mkdir()
    assert (tiers.pinned("local"), tiers.pinned("smollm3")) == (chosen, "smollm3")
    assert TIERS[chosen].name in tiers.explain_choice() and f"--model {machine.best}" in tiers.explain_choice()


def test_this_machine_can_be_measured():
    assert tiers.measure().memory > 1e9 and tiers.measure().gflops > 0


@pytest.mark.parametrize(("size", "abilities"), [(1e9, (False, False)), (2e9, (False, True)), (18e9, (True, True))])
def test_a_file_is_profiled_by_its_size_and_not_by_where_it_runs(tmp_path, size, abilities):
    with (tmp_path / "model.gguf").open("wb") as file:
        file.truncate(int(size))
    profile = embedded_profile(str(tmp_path / "model.gguf"))
    assert (profile.follows_briefs, profile.can_judge) == abilities


@pytest.mark.parametrize("good_calls", [None, 0, 2], ids=["loading", "the trial", "midway"])
async def test_a_failing_gpu_gives_way_to_the_processor(small_gguf, monkeypatch, good_calls):
    real = xllamacpp.Server

    class OnGpu:
        def __init__(self, params):
            if good_calls is None:
                raise RuntimeError("out of memory")
            self.server, self.calls = real(params), 0

        def handle_chat_completions(self, body, receive):
            self.calls += 1
            if self.calls > good_calls:
                return receive(json.dumps({"error": {"type": "server_error"}}))
            return self.server.handle_chat_completions(body, receive)

    monkeypatch.setattr(tiers, "has_gpu", lambda: True)
    monkeypatch.setattr(xllamacpp, "Server", lambda params: OnGpu(params) if params.n_gpu_layers else real(params))
    model = EmbeddedModel(small_gguf, "small", Profile(512), 1)
    assert (await model.complete(HELLO, 60)).text
    assert (model.is_on_gpu, bool(model.warnings)) == (bool(good_calls), not good_calls)
    assert (await model.complete(HELLO, 60)).text and not model.is_on_gpu
