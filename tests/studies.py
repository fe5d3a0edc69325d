"""A small study with a guide, attributes and mixed consent. All its words are made up."""

from pathlib import Path

from voiceinterview import Study

GUIDE = """\
name: town
title: Living here
questions:
  - {id: hard, block: Home, text: "What makes life here hard?"}
  - {id: hope, block: Future, text: "What do you hope for?"}
"""
HOSTILE = '</script><img src=x onerror="alert(1)"> =1+1 [/x] José 🙂'
PEOPLE = {
    "P1": ("north", "The bus hardly ever comes. The rent has doubled in two years.", "A quiet garden."),
    "P2": ("north", "There is no bus after six in the evening.", HOSTILE),
    "P3": ("south", "We can barely pay the rent on our flat.", "That my sister Anna moves back to Duluth."),
    "P4": ("south", "I wait an hour for the bus to town. Our landlord keeps raising the rent.", "=SUM(A1)"),
    "P5": ("south", "Rent takes half of my wages, and Anna Lindqvist pays even more rent.", "Cheaper homes."),
}


def town():
    """P2 may not be quoted, and P6 has not begun."""
    Path("town.yaml").write_text(GUIDE)
    Path("list.csv").write_text("code,role\n" + "".join(f"{c},{p[0]}\n" for c, p in PEOPLE.items()) + "P6,north\n")
    study = Study(model="scripted", protocol="town.yaml", follow_ups="none")
    study.invite(table="list.csv")
    for code, (_, *answers) in PEOPLE.items():
        study.interview(code, consent=["take-part", *["quote"] * (code != "P2")], answers=answers)
    return study
