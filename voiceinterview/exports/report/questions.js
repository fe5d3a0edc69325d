// What everyone said to one question.

const MOST_GROUPS = 12,
  LONG_ANSWER = 12;

const short = question =>
  `${question.id}: ${question.text.length > 70 ? `${question.text.slice(0, 70)}…` : question.text}`;

function comparison(study) {
  const names = [...study.facets.keys()].filter(name => study.valuesOf(name).length <= MOST_GROUPS);
  const options = [["", "Nothing"], ...names.map(name => [name, name])];
  return (
    names.length > 0 &&
    choice("Compare by", options, study.comparedBy, name => {
      study.comparedBy = name;
      draw();
    })
  );
}

function questions(study, id) {
  const question = study.questions.find(each => each.id === id) ?? study.questions[0];
  if (!question)
    return el("div.stack", {}, heading("Answers by question"), quiet("Nobody has answered a question yet."));
  const answers = study.answersTo(question),
    place = study.questions.indexOf(question);
  const card = ({ interview, turns, chosen }) => {
    const isAsHeaded = turn => turn.asks && turn.text.includes(question.text);
    const lines = turns.filter((at, nth) => nth || !isAsHeaded(interview.turns[at]));
    return el(
      "article.card.stack",
      {},
      el("div.row", {}, who(study, interview, turns[0])),
      chosen ? el("p", {}, chosen) : paged(lines, at => line(study, interview, at), LONG_ANSWER),
    );
  };
  const all = own => [
    question.options && own.length > 0 && plot("Answers", bars(closedAnswers(question, own))),
    paged(own, card),
  ];
  const links = study.questions.map((each, nth) => [
    each.section && each.section !== study.questions[nth - 1]?.section && el("p", {}, each.section),
    el(
      "a",
      { href: study.address("questions", each.id), ariaCurrent: each === question ? "page" : null },
      el("span", {}, el("strong", {}, each.id), " ", each.text),
    ),
  ]);
  const chooser = choice(
    "Question",
    study.questions.map(each => [each.id, short(each)]),
    question.id,
    chosen => (location.hash = study.address("questions", chosen)),
  );
  chooser.classList.add("chooser");
  return el(
    "div.two",
    {},
    el("nav.guide", { ariaLabel: "Questions" }, links),
    el(
      "div.stack",
      {},
      chooser,
      heading(question.text),
      el(
        "div.row",
        {},
        quiet([question.id, question.section, count(answers.length, "answer")].filter(Boolean).join(" · ")),
        el("span.actions", {}, comparison(study)),
      ),
      themeList(study, place, "Themes"),
      study.comparedBy
        ? el(
            "div.side-by-side",
            {},
            study
              .groups(answers)
              .map(([value, own]) =>
                el(
                  "section.stack",
                  {},
                  el("h2", {}, `${study.comparedBy}: ${value} (${number(own.length)})`),
                  all(own),
                ),
              ),
          )
        : all(answers),
    ),
  );
}

function closedAnswers(question, answers) {
  const counts = new Map([...question.options.map(each => [each, 0]), ...tally(answers.map(each => each.chosen))]);
  return [...counts].map(([label, value]) => [label, value, answers.length]);
}
