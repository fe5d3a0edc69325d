"""Word errors of the live text and of the saved text, normalized as in Whisper's paper. It needs the `whisper` extra.

    python benchmarks/transcription.py MANIFEST [--spanish ROOT] [--live base] [--second-pass parakeet] [--every N]

ROOT is where Debian's asterisk-core-sounds-es and asterisk-core-sounds-es-wav are unpacked: / if they are installed.
"""

import argparse
import gzip
import importlib.util
import json
import re
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import jiwer
import soundfile
from clips import clips_of, heard_live

from voiceinterview import Study
from voiceinterview.models.onnx import packaged
from voiceinterview.study.engines import ear_for

PASSAGE_WORDS = 4


def normalizer(language: str):
    # Loaded by itself, as its package would bring PyTorch in beside CTranslate2.
    found = importlib.util.spec_from_file_location("normalizers", packaged("whisper", "normalizers/__init__.py"))
    module = sys.modules["normalizers"] = importlib.util.module_from_spec(found)
    found.loader.exec_module(module)
    return module.EnglishTextNormalizer() if language == "en" else module.BasicTextNormalizer(remove_diacritics=True)


def spanish_sentences(root: Path) -> list[dict]:
    """The prompts of five words or more that are written as they are said: with no digit, sign or note."""
    listing = gzip.decompress((root / "usr/share/doc/asterisk-core-sounds-es/core-sounds-es.txt.gz").read_bytes())
    prompts = re.findall(r"(?m)^([\w/-]+): ([^\d\[(<*#\n]+)$", listing.decode("utf-8", "replace"))
    (folder,) = root.glob("usr/share/asterisk/sounds/es_MX_*")
    files = ((folder / f"{name}.wav", text) for name, text in prompts if len(text.split()) >= 5)
    return [{"file": str(f), "text": text, "seconds": soundfile.info(f).duration} for f, text in files if f.exists()]


def has_a_passage_twice(truth: str, heard: str) -> bool:
    said, written = (
        Counter(zip(*(text.split()[at:] for at in range(PASSAGE_WORDS)), strict=False)) for text in (truth, heard)
    )
    return any(count > max(1, said[passage]) for passage, count in written.items())


def scores(clips: list[dict], texts: list[str], language: str) -> dict:
    plain = normalizer(language)
    truths, heard = ([" ".join(plain(text).split()) for text in each] for each in ([c["text"] for c in clips], texts))
    if not any(truths):
        return {"clips": len(clips), "with_text": [text for text in texts if text]}
    return {
        "clips": len(clips),
        "word_errors": round(100 * jiwer.wer(truths, heard), 1),
        "wholly_right": sum(truth == text for truth, text in zip(truths, heard, strict=True)),
        "with_a_passage_twice": sum(map(has_a_passage_twice, truths, heard)),
    }


def live(size: str, clips: list[dict], language: str) -> dict:
    ear = ear_for(Study(whisper=size).settings, language)
    phrases = [list(heard_live(clip, ear)) for clip in clips]
    seconds = [taken for each in phrases for *_, taken in each] or [0]
    texts = [" ".join(heard.text for _, heard, _ in each) for each in phrases]
    return scores(clips, texts, language) | {"seconds_a_phrase": round(statistics.median(seconds), 2)}


def saved(engine: str, clips: list[dict], language: str) -> dict:
    study = Study(second_pass=engine)
    study.transcribe(clips[0]["file"], language)  # loads it
    began = time.monotonic()
    texts = [each["text"] for each in study.transcribe([clip["file"] for clip in clips], language)]
    share = (time.monotonic() - began) / sum(clip["seconds"] for clip in clips)
    return scores(clips, texts, language) | {"of_real_time": round(share, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--spanish", type=Path, metavar="ROOT")
    parser.add_argument("--kinds", nargs="*", default=["answer", "word", "nonspeech", "breathing"])
    parser.add_argument("--live", nargs="*", default=["base"])
    parser.add_argument("--second-pass", nargs="*", default=["parakeet"])
    parser.add_argument("--every", type=int, default=1, help="use every Nth clip")
    options = parser.parse_args()
    sets = {(kind, "en"): clips_of(options.manifest, kind) for kind in options.kinds}
    sets |= {("sentence", "es"): spanish_sentences(options.spanish)} if options.spanish else {}
    for measure, engines in ((live, options.live), (saved, options.second_pass)):
        for engine in engines:
            for (kind, language), clips in sets.items():
                about = {"text": measure.__name__, "engine": engine, "kind": kind, "language": language}
                print(json.dumps(about | measure(engine, clips[:: options.every], language)), flush=True)


if __name__ == "__main__":
    main()
