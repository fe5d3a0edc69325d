// The address names the page, so the browser's own Back button works.

const TABS = {
  overview: "Overview",
  questions: "Questions",
  themes: "Themes",
  interviews: "Transcripts",
  methods: "Methods",
};
const VIEWS = new Map(Object.entries({ overview, questions, themes, interviews, methods, search }));
const studies = Object.entries(JSON.parse(document.getElementById("data").textContent)).map(each => new Study(...each));
const main = document.querySelector("main"),
  filters = document.getElementById("filters");
let filtered = null;

function route() {
  const [origin, view, ...rest] = location.hash
    .slice(1)
    .split("/")
    .map(each => new URLSearchParams(`=${each}`).get(""));
  return [studies.find(each => each.origin === origin) ?? studies[0], VIEWS.has(view) ? view : "overview", rest];
}

function drawFilters(study) {
  const selects = [...study.facets.keys()].map(name =>
    choice(
      name,
      [["", "All"], ...study.valuesOf(name).map(each => [each, each])],
      study.chosen.get(name) ?? "",
      value => {
        study.chosen.set(name, value);
        draw();
      },
    ),
  );
  const box = el("input", {
    type: "checkbox",
    checked: study.onlyQuotable,
    onchange: () => {
      study.onlyQuotable = box.checked;
      draw();
    },
  });
  filters.replaceChildren(
    ...selects,
    ...(study.interviews.some(each => !each.mayQuote) ? [el("label", {}, box, "Only those who may be quoted")] : []),
  );
  filtered = study;
}

function draw() {
  const [study, view, rest] = route(),
    focused = main.contains(document.activeElement) && document.activeElement.ariaLabel;
  const link = (href, text, isCurrent) => el("a", { href, ariaCurrent: isCurrent ? "page" : null }, text);
  const origin = each =>
    link(
      each.address(view),
      `${each.isSynthetic ? "Simulated" : "People"} (${number(each.interviews.length)})`,
      each === study,
    );
  const scrolled = main.querySelector(".guide")?.scrollTop ?? 0;
  silence();
  if (filtered !== study) drawFilters(study);
  filters.hidden = !filters.children.length || view === "methods" || (view === "interviews" && rest.length > 0);
  document.getElementById("synthetic").hidden = !study.isSynthetic;
  document
    .getElementById("tabs")
    .replaceChildren(...Object.entries(TABS).map(([name, text]) => link(study.address(name), text, name === view)));
  document.getElementById("origins").replaceChildren(...(studies.length > 1 ? studies.map(origin) : []));
  main.replaceChildren(VIEWS.get(view)(study, ...rest));
  main.querySelector(".guide")?.scrollTo(0, scrolled);
  const again = [...main.querySelectorAll("select")].find(each => each.ariaLabel === focused);
  again?.focus();
  return again;
}

function focusContent() {
  const target = main.querySelector(".target");
  (target ?? main.querySelector("h1")).focus({ preventScroll: true });
  target ? target.scrollIntoView({ block: "center" }) : scrollTo(0, 0);
}

addEventListener("hashchange", () => draw() || focusContent());
document.getElementById("skip").onclick = focusContent;
document.getElementById("search").onsubmit = event => {
  event.preventDefault();
  const sought = event.target.querySelector("input").value.trim();
  if (sought) location.hash = route()[0].address("search", sought);
};
draw();
main.querySelector(".target")?.scrollIntoView({ block: "center" });
