// Whole interviews, and searching them.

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
