"""Do personas tell people apart? They rate feelings from each person's own text, beside that person's real ratings.

    python benchmarks/worry.py PEOPLE_CSV RESULTS_FOLDER [--first 200] [-n 100] [--calibrate 30] [--model local]

PEOPLE_CSV is from the Real World Worry Waves Dataset (van der Vegt and Kleinberg), with the columns `id`,
`text_long_wave1` and each feeling for both waves. It goes through the product: import, survey, score. The method was
built on the first 200 people. Running it again asks only what is missing.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
import yaml

from voiceinterview import Study

FEELINGS = {"worry": "worried", "anxiety": "anxious", "anger": "angry", "happiness": "happy"}
ASKED = "How do you feel about the coronavirus situation at the moment?"
ITEM = "How {} do you feel about the coronavirus situation, from 1 (not at all) to 9 (very much)?"
DRAWS = 20  # of the people to calibrate on


def ratings(rows: list[dict], suffix: str = "") -> np.ndarray:
    return np.array([[row[feeling + suffix] for feeling in FEELINGS] for row in rows], float)


def correlations(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.array([np.corrcoef(one, other)[0, 1] for one, other in zip(first.T, second.T, strict=True)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("people", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--first", type=int, default=200)
    parser.add_argument("-n", type=int, default=100)
    parser.add_argument("--calibrate", type=int, default=30)
    parser.add_argument("--model", default="local")
    parser.add_argument("--as-options", action="store_true", help="nine options in place of a range")
    options = parser.parse_args()
    with options.people.open(encoding="utf-8", newline="") as file:
        people = list(csv.DictReader(file))[options.first :][: options.n]
    options.results.mkdir(exist_ok=True)
    study, instrument, truth = (
        Study(options.results, model=options.model),
        *(options.results / n for n in ("i.yaml", "t.csv")),
    )
    scale = {"options": list("123456789")} if options.as_options else {"range": [1, 9]}
    instrument.write_text(
        yaml.dump({"items": [{"id": name, "text": ITEM.format(word)} | scale for name, word in FEELINGS.items()]})
    )
    rows = ([each["id"], *(each[f"{feeling}_wave1"] for feeling in FEELINGS)] for each in people)
    truth.write_text("".join(",".join(row) + "\n" for row in [["id", *FEELINGS], *rows]))
    for person in (each for each in people if not study.knows(each["id"])):
        text = options.results / "text.txt"
        text.write_text(f"Interviewer: {ASKED}\nRespondent: {' '.join(person['text_long_wave1'].split())}\n", "utf-8")
        study.import_files([text], participant=person["id"], consent=["take-part", "agent"])
    by_id = {study.interviews(each["id"])[0].id: each for each in people}

    def surveyed(**keywords: object) -> tuple[np.ndarray, np.ndarray]:
        found = study.survey(instrument, list(by_id), **keywords).rows
        return ratings(found), ratings([by_id[row["id"]] for row in found], "_wave1")

    predicted, real = surveyed()
    resamples = np.random.default_rng(0).integers(len(real), size=(1000, len(real)))
    low, high = np.percentile([correlations(predicted[each], real[each]).mean() for each in resamples], [2.5, 97.5])
    own = correlations(predicted, real)
    print(
        f"{len(real)} people. r = {own.mean():.2f} [{low:.2f}, {high:.2f}]",
        dict(zip(FEELINGS, own.round(2).tolist(), strict=True)),
    )
    print(
        f"Themselves a year later: r = {correlations(ratings(people, '_wave2'), ratings(people, '_wave1')).mean():.2f}"
    )
    print(f"Error {abs(predicted - real).mean():.2f}; best constant {abs(np.median(real, axis=0) - real).mean():.2f}")
    draws = [surveyed(people=truth, calibrate=options.calibrate, random_seed=seed) for seed in range(DRAWS)]
    errors = np.array([(abs(own - real).mean(), abs(np.median(real, axis=0) - real).mean()) for own, real in draws])
    print("Calibrated: error {:.2f}; best constant on the same people {:.2f}.".format(*errors.mean(axis=0)), end=" ")
    print(f"Lower in {sum(errors[:, 0] < errors[:, 1])} of {DRAWS} draws.")


if __name__ == "__main__":
    main()
