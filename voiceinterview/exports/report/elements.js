// Building blocks. A string only ever becomes a text node, so nobody's words can be markup.

const PAGE_SIZE = 30,
  MOST_COLUMNS = 12;

function el(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(child => child || child === 0));
  return element;
}

const number = value => value.toLocaleString("en");
const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
const quiet = text => el("p.quiet", {}, text);
const heading = text => el("h1", { tabIndex: -1 }, text);
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.has(key) ? groups.get(key).push(item) : groups.set(key, [item]);
  }
  return groups;
}

function tally(values) {
  return [...grouped(values, value => value)]
    .map(([label, own]) => [label, own.length])
    .sort(([a], [b]) => inOrder(a, b));
}

function choice(label, options, chosen, onChoice) {
  const select = el(
    "select",
    { ariaLabel: label },
    options.map(([value, text]) => el("option", { value }, text)),
  );
  select.value = chosen;
  select.onchange = () => onChoice(select.value);
  return el("label", {}, el("span", {}, label), select);
}

function paged(items, draw, size = PAGE_SIZE) {
  const more = el("button"),
    list = el("div.stack", {}, more);
  let shown = 0;
  const add = many => {
    const drawn = items.slice(shown, (shown += many)).map(draw);
    more.before(...drawn);
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    return drawn[0];
  };
  more.onclick = () => Object.assign(add(PAGE_SIZE), { tabIndex: -1 }).focus({ preventScroll: true });
  add(size);
  return list;
}

function track(share) {
  const filled = el("div");
  filled.style.width = `${100 * share}%`;
  return el("div.track", {}, filled);
}

// Each row is a label, a count, and perhaps what the count is out of.
function bars(rows) {
  const most = rows.reduce((high, [, value]) => Math.max(high, value), 1);
  return el(
    "div.bars",
    {},
    rows.map(([label, value, whole]) => [
      el("span", {}, label),
      track(value / (whole || most)),
      el("span.number", {}, whole ? `${number(value)} of ${number(whole)}` : number(value)),
    ]),
  );
}

function histogram(values, steps, labelOf) {
  const low = values.reduce((a, b) => Math.min(a, b)),
    high = values.reduce((a, b) => Math.max(a, b));
  const step = steps.find(each => (high - low) / each < MOST_COLUMNS) ?? Math.ceil((high - low) / MOST_COLUMNS);
  const first = Math.floor(low / step),
    counts = Array(Math.floor(high / step) - first + 1).fill(0);
  for (const value of values) counts[Math.floor(value / step) - first]++;
  const edge = place => labelOf((first + place) * step);
  const titles = counts.map((each, place) => `From ${edge(place)}: ${number(each)}`);
  const columns = counts.map((each, place) => {
    const column = el("i");
    column.style.height = `${(85 * each) / Math.max(...counts)}%`;
    return el("div", { title: titles[place] }, each ? number(each) : "", column);
  });
  return [
    el("div.columns", { role: "img", ariaLabel: titles.join(". ") }, columns),
    el(
      "div.axis.quiet",
      {},
      [edge(0), edge(counts.length)].map(text => el("span", {}, text)),
    ),
  ];
}

const plot = (caption, ...drawing) => el("figure.card", {}, el("figcaption", {}, caption), drawing);
const table = rows =>
  el(
    "table",
    {},
    rows.map(([name, value]) => el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, value))),
  );

let toldUntil;
function tell(text) {
  const told = document.getElementById("told");
  told.textContent = text;
  clearTimeout(toldUntil);
  toldUntil = setTimeout(() => (told.textContent = ""), 5000);
}
