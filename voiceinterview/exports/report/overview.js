// Fieldwork at a glance, and the methods.

const DAY = 86400000,
  MOST_PLOTS = 6;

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
