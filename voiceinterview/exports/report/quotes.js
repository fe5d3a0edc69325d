// What someone said: shown, copied with its source, and played.

const LEAD_IN_SECONDS = 0.3;
const player = new Audio();
let playing = null;

const clock = seconds =>
  [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(each => String(Math.floor(each)).padStart(2, "0")).join(":");
const timeOf = (turn, at = turn.at) => `${turn.timed ? "" : "about "}${clock(at)}`;

function leave(study, interview) {
  if (study.isSynthetic) return el("span.badge", {}, "Synthetic");
  return interview.mayQuote ? el("span.badge.good", {}, "May be quoted") : el("span.badge", {}, "No consent to quote");
}

function who(study, interview, place) {
  const link = el(
    "a",
    { href: study.address("interviews", interview.place, ...(place === undefined ? [] : [place])) },
    interview.name,
  );
  const facets = [...study.facets.keys()].slice(0, 5).map(name => [name, study.facetOf(name, interview)]);
  const about = facets.filter(([, value]) => value !== UNKNOWN).map(pair => pair.join(" "));
  return [el("strong", {}, link), leave(study, interview), el("span.quiet", {}, about.join(" · "))];
}

function said(study, interview, place, { text, at, seek, marked, source } = {}) {
  const turn = interview.turns[place],
    words = text ?? turn.text;
  const quote = el("blockquote", { lang: turn.language ?? interview.language }, marked ?? words);
  const copy = el(
    "button",
    { onclick: () => copyQuote(study, interview, selectedIn(quote) || words, timeOf(turn, at)) },
    "Copy",
  );
  const play = turn.sounds && el("button", { onclick: () => toggle(play, turn.sounds, seek) }, "Play");
  const notes = [turn.flag && `Flagged: ${turn.flag}`, ...(turn.notes ?? [])].map(
    each => each && el("span.badge", {}, each),
  );
  const row = el("div.row", {}, source && who(study, interview, place), el("span.quiet", {}, timeOf(turn, at)), notes);
  row.append(el("span.actions", {}, play, copy));
  return el("div.said", {}, quote, row);
}

function line(study, interview, place) {
  const turn = interview.turns[place];
  return turn.asks
    ? el("p.asked", { lang: interview.language }, el("strong", { lang: "en" }, "Interviewer: "), turn.text)
    : said(study, interview, place);
}

function selectedIn(quote) {
  const selection = getSelection();
  return quote.contains(selection.anchorNode) && quote.contains(selection.focusNode) ? selection.toString().trim() : "";
}

async function copyQuote(study, interview, words, time) {
  const wave = study.facets.has("Wave") && `wave ${interview.facets.Wave}`;
  const warning = study.isSynthetic ? "synthetic" : !interview.mayQuote && "no consent to quote";
  const source = [interview.name, wave, time, warning].filter(Boolean).join(", ");
  try {
    await navigator.clipboard.writeText(`“${words}” (${source})`);
    tell(`Copied (${source})`);
  } catch {
    tell("This browser did not allow copying. Select the words and copy them yourself.");
  }
}

function silence() {
  player.pause();
  if (playing) playing.textContent = "Play";
  playing = null;
}

function toggle(button, sounds, seek = 0) {
  const wasPlaying = playing === button;
  silence();
  if (wasPlaying) return;
  (playing = button).textContent = "Stop";
  const next = ([first, ...rest], from) => {
    player.src = first;
    player.currentTime = from;
    player.onended = () => (rest.length ? next(rest, 0) : silence());
    player.play().catch(error => {
      if (error.name === "AbortError") return;
      silence();
      tell("The recording cannot be played. It may have been moved or deleted.");
    });
  };
  next(sounds, sounds.length === 1 ? Math.max(0, seek - LEAD_IN_SECONDS) : 0);
}
