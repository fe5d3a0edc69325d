// One function for each page of the report.

const DAY = 86400000,
  MOST_PLOTS = 6,
  MOST_GROUPS = 12,
  QUOTES_AT_FIRST = 3,
  LONG_ANSWER = 12;

function overview(study) {
  const records = study.shown,
    interviews = records.filter(each => !each.isQuestionnaire),
    work = study.fieldwork;
  const complete = interviews.filter(each => each.status === "complete");
  const lengths = complete.map(each => each.minutes).sort((a, b) => a - b),
    middle = (lengths.length - 1) / 2;
  const median = (lengths[Math.floor(middle)] + lengths[Math.ceil(middle)]) / 2;
  const flags = records.flatMap(interview =>
    interview.turns.flatMap((turn, place) => (turn.flag ? [{ interview, place }] : [])),
  );
  const days = interviews.filter(each => each.day).map(each => Date.parse(each.day) / DAY);
  const tile = (value, label, detail) => el("div.card", {}, el("strong", {}, value), label, detail && quiet(detail));
  const guided = study.questions.filter(each => !each.isStray);
  const perPerson = [...grouped(records, each => each.person).values()].map(own => own[0]);
  const facetPlots = [...study.facets.keys()]
    .filter(name => study.valuesOf(name).length <= MOST_VALUES)
    .slice(0, MOST_PLOTS);
  const isOfInterviews = name => ["Wave", "Language", "Guide"].includes(name);
  return el(
    "div.stack",
    {},
    heading("Fieldwork at a glance"),
    el(
      "div.tiles",
      {},
      work &&
        tile(
          number(work.invited),
          "Invited",
          `by link, in all${work.declined ? `; ${number(work.declined)} declined` : ""}`,
        ),
      tile(
        number(interviews.length),
        "Begun",
        `by ${count(new Set(interviews.map(each => each.person)).size, "person", "people")}`,
      ),
      tile(
        number(complete.length),
        "Complete",
        records.length > interviews.length && `and ${count(records.length - interviews.length, "questionnaire")}`,
      ),
      work && tile(number(work.withdrawn), "Withdrawn", "records, now deleted"),
      tile(lengths.length ? `${median.toFixed(median < 10 ? 1 : 0)} min` : "–", "Median length", "of those complete"),
      tile(
        number(flags.length),
        "Flags to read",
        records.some(each => each.manner === "imported") ? "imports are not screened" : "distress or concern",
      ),
    ),
    work?.left_out
      ? quiet(`Not in this report, for lack of consent or by choice: ${count(work.left_out, "record")}.`)
      : "",
    el(
      "div.plots",
      {},
      lengths.length > 0 &&
        plot(
          "Length of complete interviews",
          histogram(lengths, [1, 2, 5, 10, 20], each => `${each} min`),
        ),
      new Set(days).size > 1 &&
        plot(
          "Interviews begun, by date",
          histogram(days, [1, 2, 7, 14, 30], each => new Date(each * DAY).toISOString().slice(0, 10)),
        ),
      interviews.length > 0 &&
        plot(
          "How they took part, and how far",
          bars(
            [...tally(interviews.map(each => each.manner)), ...tally(interviews.map(each => each.status))].map(
              ([label, value]) => [label, value, interviews.length],
            ),
          ),
        ),
      facetPlots.map(name =>
        plot(
          `${isOfInterviews(name) ? "Records" : "People"}, by ${name}`,
          bars(tally((isOfInterviews(name) ? records : perPerson).map(each => study.facetOf(name, each)))),
        ),
      ),
    ),
    flags.length > 0 &&
      el(
        "section.card.stack",
        {},
        el("h2", {}, "Flags to read"),
        paged(flags, ({ interview, place }) => said(study, interview, place, { source: true }), 10),
      ),
    guided.length > 0 &&
      plot(
        "Interviews that answer each question",
        bars(
          guided.map(each => [
            el("a", { href: study.address("questions", each.id) }, short(each)),
            study.answersTo(each).length,
            records.length,
          ]),
        ),
      ),
  );
}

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

// `place` is a question's, or null for the themes of the whole study.
function themeList(study, place, title) {
  const themes = study.themes.filter(each => each.question === place);
  if (!themes.length) return "";
  const all = (place === null ? study.questions.filter(each => !each.options) : [study.questions[place]]).flatMap(
    each => study.answersTo(each),
  );
  const answers = all.filter(each => each.interview.themed.includes(themes[0].scope));
  const unread = new Set(all.map(each => each.interview)).size - new Set(answers.map(each => each.interview)).size;
  const total = people(answers),
    voiced = themes.map(theme => [theme, study.quotesOf(theme)]).filter(([, quotes]) => quotes.length);
  const item = ([theme, quotes]) => {
    const details = el(
      "details.theme",
      {},
      el(
        "summary",
        {},
        el("span", {}, theme.name),
        track(people(quotes) / total),
        el("span.number", {}, `${number(people(quotes))} of ${number(total)}`),
      ),
    );
    details.addEventListener(
      "toggle",
      () =>
        details.append(
          el(
            "div.stack",
            {},
            theme.description && quiet(theme.description),
            study.comparedBy && bars(byGroup(study, quotes, answers)),
            paged(quotes, each => said(study, each.interview, each.turn, { ...each, source: true }), QUOTES_AT_FIRST),
          ),
        ),
      { once: true },
    );
    return details;
  };
  const items = voiced.sort(([, a], [, b]) => people(b) - people(a)).map(item);
  if (items.length) items[0].open = true;
  return el(
    "section.card",
    {},
    el("h2", {}, title),
    quiet(`${themes[0].provenance}. Each count is of people with a passage below it.`),
    unread > 0 &&
      quiet(`Not counted, as they came in or changed since: ${count(unread, "interview")}. Run “themes” again.`),
    items,
  );
}

function byGroup(study, quotes, answers) {
  const voices = new Map(study.groups(quotes));
  return study
    .groups(answers)
    .map(([value, own]) => [`${study.comparedBy}: ${value}`, people(voices.get(value) ?? []), people(own)]);
}

function themes(study) {
  const lists = [
    themeList(study, null, "The whole study"),
    ...study.questions.map((each, place) => themeList(study, place, `${each.id}: ${each.text}`)),
  ];
  return el(
    "div.stack",
    {},
    el("div.row", {}, heading("Themes"), el("span.actions", {}, study.themes.length > 0 && comparison(study))),
    study.themes.length
      ? lists
      : quiet("None have been found yet. Run the “themes” command, and write this report again."),
  );
}

function interviews(study, place, target) {
  const facts = each =>
    [each.isQuestionnaire && "questionnaire", each.status, each.manner, `${each.minutes} min`, each.day, each.id]
      .filter(Boolean)
      .join(" · ");
  const interview = study.interviews[place],
    shown = study.shown;
  if (!interview) {
    return el(
      "div.stack.narrow",
      {},
      heading(count(shown.length, "transcript")),
      paged(shown, each =>
        el(
          "article.card",
          {},
          el("div.row", {}, who(study, each), each.turns.some(turn => turn.flag) && el("span.badge", {}, "Flagged")),
          quiet(facts(each)),
        ),
      ),
    );
  }
  const lines = interview.turns.map((_, at) => line(study, interview, at));
  if (lines[target]) Object.assign(lines[target], { tabIndex: -1 }).classList.add("target");
  return el(
    "div.stack.narrow",
    {},
    el("div.row", {}, heading(interview.name), leave(study, interview)),
    quiet([facts(interview), ...Object.entries(interview.facets).map(pair => pair.join(" "))].join(" · ")),
    interview.seed && quiet(`The model was told to play: ${interview.seed}`),
    el("article.card.stack", {}, lines),
  );
}

const folded = text =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("’", "'");

function search(study, sought = "") {
  const wanted = folded(sought.trim().replace(/\s+/g, " "));
  const holds = turn => wanted && !turn.asks && (turn.folded ??= folded(turn.text)).includes(wanted);
  const hits = study.shown.flatMap(interview =>
    interview.turns.flatMap((turn, place) => (holds(turn) ? [{ interview, place }] : [])),
  );
  const hit = ({ interview, place }) => {
    const asked = interview.turns.findLast((turn, at) => at < place && turn.asks);
    return el(
      "article.card.stack",
      {},
      asked && el("p.asked", {}, asked.text),
      said(study, interview, place, { source: true, marked: marked(interview.turns[place].text, wanted) }),
    );
  };
  return el(
    "div.stack.narrow",
    {},
    heading(`“${sought}”: ${count(hits.length, "answer")}, from ${count(people(hits), "person", "people")}`),
    paged(hits, hit),
  );
}

function marked(text, wanted) {
  const letters = [...text],
    keys = letters.map(folded),
    pieces = [];
  const owners = keys.flatMap((key, place) => Array(key.length).fill(place)),
    whole = keys.join("");
  let done = 0;
  for (let at = whole.indexOf(wanted); at >= 0; at = whole.indexOf(wanted, at + wanted.length)) {
    const start = owners[at],
      end = owners[at + wanted.length] ?? letters.length;
    pieces.push(letters.slice(done, start).join(""), el("mark", {}, letters.slice(start, (done = end)).join("")));
  }
  return [...pieces, letters.slice(done).join("")];
}

function methods({ methods }) {
  return el(
    "div.stack.narrow",
    {},
    heading("Methods"),
    quiet("Drafted from the records in this report, whatever the filters. Check it before you use it."),
    el("p.card", {}, methods.paragraph),
    el("div.card", {}, table(methods.table)),
    methods.coreq.length > 0 &&
      el(
        "section.card.stack",
        {},
        el("h2", {}, "COREQ checklist"),
        table(methods.coreq),
        quiet(`Only you can fill the items ${methods.coreq_left.join(", ")}.`),
      ),
  );
}
