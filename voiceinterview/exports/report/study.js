// The interviews of one origin, and which of them the filters let through.

const MOST_VALUES = 12,
  BANDS = 4,
  UNKNOWN = "not known";

class Study {
  constructor(origin, data) {
    Object.assign(this, data, { origin, isSynthetic: origin === "synthetic" });
    this.interviews.forEach((each, place) => (each.place = place));
    this.chosen = new Map();
    this.onlyQuotable = false;
    this.comparedBy = "";
    this.facets = new Map();
    for (const name of new Set(this.interviews.flatMap(each => Object.keys(each.facets)))) {
      const values = banded(
        this.interviews.map(each => (Object.hasOwn(each.facets, name) ? each.facets[name] : UNKNOWN)),
      );
      if (new Set(values).size > 1) this.facets.set(name, values);
    }
  }

  valuesOf(name) {
    return [...new Set(this.facets.get(name))].sort(inOrder);
  }
  facetOf(name, interview) {
    return this.facets.get(name)[interview.place];
  }

  admits(interview) {
    const isChosen = ([name, value]) => !value || this.facetOf(name, interview) === value;
    return (interview.mayQuote || !this.onlyQuotable) && [...this.chosen].every(isChosen);
  }

  get shown() {
    return this.interviews.filter(each => this.admits(each));
  }

  answersTo(question) {
    const answers = question.answers.map(([place, turns, chosen]) => ({
      interview: this.interviews[place],
      turns,
      chosen,
    }));
    return answers.filter(each => this.admits(each.interview));
  }

  quotesOf(theme) {
    const quotes = theme.quotes.map(each => ({ ...each, interview: this.interviews[each.interview] }));
    return quotes
      .filter(each => this.admits(each.interview))
      .sort((a, b) => b.interview.mayQuote - a.interview.mayQuote);
  }

  // Items that have an interview, by the group that is being compared.
  groups(items) {
    return [...grouped(items, each => this.facetOf(this.comparedBy, each.interview))].sort(([a], [b]) => inOrder(a, b));
  }

  address(...parts) {
    return `#${[this.origin, ...parts].map(encodeURIComponent).join("/")}`;
  }
}

const people = items => new Set(items.map(each => each.interview.person)).size;

// A number with many values, such as an age, is of use as a filter only in bands.
function banded(values) {
  const known = values.filter(each => each !== UNKNOWN);
  if (new Set(known).size <= MOST_VALUES || !known.every(each => /^-?\d+(\.\d+)?$/.test(each))) return values;
  const sorted = known.map(Number).sort((a, b) => a - b);
  const bandOf = value => Math.floor((BANDS * sorted.indexOf(value)) / sorted.length);
  const labels = new Map();
  for (const own of grouped(new Set(sorted), bandOf).values()) {
    for (const value of own) labels.set(value, [...new Set([own[0], own.at(-1)])].join(" to "));
  }
  return values.map(each => (each === UNKNOWN ? each : labels.get(Number(each))));
}
