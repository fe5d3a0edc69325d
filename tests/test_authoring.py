import json
from pathlib import Path

import pytest
from support import run

from voiceinterview.evaluation.question_lint import check_wording
from voiceinterview.protocol.loader import load_protocol, shipped_protocols


@pytest.mark.parametrize("name", shipped_protocols())
def test_our_own_protocols_draw_no_warning(name):
    assert check_wording(load_protocol(name)) == []


def test_check_warns_of_leading_and_double_questions():
    Path("guide.md").write_text(
        "1. Don't you think rents are unfair?\n2. Where do you live, and why?\n3. Who is at home?\n"
    )
    warnings = json.loads(run("protocol", "check", "guide.md", "--json").stdout)
    assert [warning["problem"].split(":")[0] for warning in warnings] == ["leading", "double"]


def test_a_drafted_protocol_keeps_only_fit_questions_and_loads(service):
    service.replies = [
        "Here you go:\n1. How did you start **nursing**, and why?\n2. Isn't your pay unfair?\n"
        "3. How did you start nursing?\n4. What is burnout?\n5. What does your night shift look like?"
    ]
    run("protocol", "draft", "Why nurses quit", "-n", "2", "--model", "test", "--api-base", service.url, "-o", "a.yaml")
    questions = load_protocol("a.yaml").questions
    assert [question.text for question in questions] == [
        "How did you start nursing?",
        "What does your night shift look like?",
    ]
    assert "already exists" in run("protocol", "draft", "Again", "-o", "a.yaml", ok=False).stderr
