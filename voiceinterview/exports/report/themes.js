// Themes, counted afresh from the quotes that the filters let through.

const QUOTES_AT_FIRST = 3;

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
