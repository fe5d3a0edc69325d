"""A whole study, from a Word guide to a withdrawal, with made-up people. Editors run each `# %%` as a notebook's cell.

    .venv/bin/python examples/whole_study.py

It works in a new temporary folder. Stand-ins take the participants' places, so their records say "human" although all
their words are synthetic. The scripted model is a stand-in too: "local" gives real follow-ups and predictions, slowly.
"""

# %% A guide, and a study that asks it
import tempfile
from pathlib import Path

import docx
import soundfile

from voiceinterview import Study
from voiceinterview.voice.tts.choose import load_voice

here = Path(tempfile.mkdtemp(prefix="whole-study-"))
guide = docx.Document()
guide.add_heading("Life and work")
guide.add_paragraph("Where did you grow up? (1 min)", "List Number")
guide.add_paragraph("What work have you done? (1 min)", "List Number")
guide.save(here / "guide.docx")

quick = {"model": "scripted", "whisper": "tiny", "second_pass": "tiny"}  # leave these out for the real engines
study = Study(here / "recordings", protocol=here / "guide.docx", retention_days=365, **quick)
print([question.text for question in study.protocol().questions])
(here / "data-flow.md").write_text(study.data_flow(), "utf-8")

# %% Try it on simulated people
run = study.simulate(n=3)
print(run, study.pilot(run)["minutes"])

# %% One person speaks. Recordings stand in for the microphone; without `audio`, it would listen
voice, recordings = load_voice("auto", None, "en"), [here / f"synthetic-{number}.wav" for number in (0, 1, 1, 1)]
sentences = ["I grew up in a small town by the river.", "I drove a school bus for twenty years."]
for file, clip in zip(recordings, map(voice.render, sentences), strict=False):
    soundfile.write(file, clip.samples, clip.rate)
print(study.interview("SYNTHETIC-1", consent=["take-part", "audio", "agent"], audio=recordings))

# %% One was interviewed elsewhere, and one is invited to take part from a browser, once `serve` runs
(here / "elsewhere.txt").write_text(
    "Interviewer: Where did you grow up?\nRespondent: I grew up in Duluth with my sister Marisol.\n"
    "Interviewer: What work have you done?\nRespondent: I was a nurse on the night shift.\n",
    "utf-8",
)
study.import_files(here / "elsewhere.txt", participant="SYNTHETIC-2", consent=["take-part", "agent"])
print(study.invite("SYNTHETIC-3"), study)

# %% Correct, pseudonymise and export
people = study.all("human")
study.correct("SYNTHETIC-1", 3, "I grew up in a small town by a river.")
study.redact("SYNTHETIC-2")
print(study.rows(people)[-1])  # pandas.DataFrame(study.rows()) has them all
study.export("qdpx", here / "study.qdpx", people)
study.export("edsl", here / "agents.json", people)

# %% Question their personas, and score those against their own answers
print(study.ask("What work do you know best?", people))
(here / "wellbeing.yaml").write_text(
    "options: [Never, Sometimes, Often]\nitems:\n"
    "  - {id: calm, text: How often do you feel calm?}\n  - {id: nights, text: How often have you worked at night?}\n",
    "utf-8",
)
(here / "own-answers.csv").write_text("code,calm,nights\nSYNTHETIC-1,3,1\nSYNTHETIC-2,2,3\n", "utf-8")
print(study.survey(here / "wellbeing.yaml", people, here / "predicted.csv"))
print(study.score(here / "own-answers.csv", here / "predicted.csv"))

# %% One of them withdraws
for withdrawn in study.withdraw("SYNTHETIC-2"):
    print("Still to be deleted by hand:", withdrawn.copies)
print(study)
