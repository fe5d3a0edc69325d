// The server says which screen is up; this file shows it, and looks after the microphone in between.

import { connect, send, sendSound } from "./connection.js";
import * as forms from "./forms.js";
import * as interview from "./interview.js";
import * as sound from "./sound.js";
import { $, note, say, screen, set, show } from "./view.js";

const HEARD_LEVEL = 0.4;
const SILENT_AFTER_MS = 8000;
const ENDINGS = { declined: null, deleted: null, failed: "reload", elsewhere: "reload", invalid: null };  // each with its button

let rate = null;  // of the microphone, once chosen; null for typing
let goesOn = false;  // straight into the interview, as after a lost connection
let canSpeak = false, isResuming = false, hasFinalNote = false, silentTimer, trouble = "";

const screens = {
  consent: forms.consent,
  check: forms.check,
  ready(facts) {
    [canSpeak, isResuming] = [facts.can_speak, facts.resuming];
    if (goesOn && (!rate || sound.isOpen())) return start(rate);
    set("ready-heading", isResuming ? say("resume-heading") : canSpeak ? say("check-heading") : say("ready-heading"));
    set("ready-text", canSpeak ? say("speak-or-type") : "");
    set("rather-type", canSpeak ? say("type-answers") : isResuming ? say("continue") : say("start"));
    offerMicrophone(false);
    show("ready");
  },
  queue({ position, may_type }) {
    const place = position > 1 ? say("queue-place", { place: position }) : say("queue-next");
    note(say("busy-heading"), `${place} ${say("queue-wait")}`, may_type ? "queue-type" : null);
  },
  interview(facts) {
    interview.begin(facts, canSpeak, goesOn && interview.hasVoice() && interview.isTyping);
    goesOn = true;
    navigator.wakeLock?.request("screen").catch(() => {});  // a phone that locks itself stops its microphone
  },
  early({ opens }) {
    const when = opens && new Date(opens).toLocaleString(document.documentElement.lang, { dateStyle: "long", timeStyle: "short" });
    note(say("early-heading"), opens ? say("early-until", { when }) : say("early"));
    hasFinalNote = true;
  },
  paused: ({ message }) => rest("paused", trouble || message),
  stop: ({ message }) => rest("stop", message),
  finished({ complete, may_check, code, redirect, message }) {
    set("finished-text", complete ? say("finished") : say("answers-saved"));
    set("code", code ?? "");
    $("completion").hidden = !code;
    $("redirect").hidden = !redirect;
    if (redirect) $("redirect").href = redirect;
    $("check-answers").hidden = !may_check;
    interview.forgetDraft();
    rest("finished", message);
  },
};

function rest(name, message) {
  [goesOn, trouble] = [false, ""];
  sound.close();
  show(name, message);
}

function end(name) {
  sound.close();
  sound.hush();
  const ending = name in ENDINGS ? name : "failed";
  if (!hasFinalNote) note(say(`${ending}-heading`), say(ending), ENDINGS[ending]);
  if (name === "deleted") interview.forgetDraft();
  hasFinalNote = true;
}

function start(chosenRate) {
  clearTimeout(silentTimer);
  if (!(rate = chosenRate)) sound.close();
  send("start", { rate });
}

function pauseFor(reason) {
  trouble = reason;
  if (screen === "interview") send("pause");
  sound.close();
}

function openMicrophone() {
  return sound.open(
    (block) => screen === "interview" && !interview.isTyping && sendSound(block),
    () => pauseFor(say("microphone-stopped")),
  );
}

function offerMicrophone(isOpen, verdict = "") {
  $("use-microphone").hidden = isOpen || !canSpeak;
  $("begin").hidden = $("test-sound").hidden = $("microphone-check").hidden = !isOpen;
  set("begin", isResuming ? say("resume") : say("start"));
  set("verdict", verdict);
}

$("use-microphone").onclick = async () => {
  set("verdict", say("allow-microphone"));
  try {
    rate = await openMicrophone();
  } catch (error) {
    return offerMicrophone(false, `${error.message} ${say("can-also-type")}`);
  }
  if (screen !== "ready") return sound.close();  // they chose typing meanwhile
  offerMicrophone(true, say("watch-circle"));
  $("begin").focus();
  silentTimer = setTimeout(() => set("verdict", say("nothing-yet")), SILENT_AFTER_MS);
};
$("begin").onclick = () => (sound.isOpen() ? start(rate) : offerMicrophone(false, trouble));
$("rather-type").onclick = () => start(null);
$("test-sound").onclick = sound.chime;
$("reload").onclick = () => location.reload();
$("continue").onclick = $("go-back").onclick = async () => {
  if (rate) rate = await openMicrophone().catch(() => rate);
  goesOn = true;
  send("continue");
};
$("queue-type").onclick = () => {
  [rate, goesOn] = [null, true];
  connect();
};
$("switch").onclick = () => {
  if (interview.hasVoice()) return interview.setTyping(!interview.isTyping);
  goesOn = false;  // speaking needs the microphone check, and a place
  connect();
};
$("delete").onclick = () => confirm(`${say("delete-question")} ${say("cannot-undo")}`) && send("delete");
for (const button of document.querySelectorAll("[data-send]")) {
  button.onclick = () => button.getAttribute("aria-disabled") !== "true" && send(button.dataset.send, { number: interview.line ?? 0 });
}

setInterval(() => {
  if (!sound.isOpen()) return;
  const level = sound.level(screen === "interview" && interview.phase === "speaking");
  $(screen).querySelector(".circle")?.style.setProperty("--level", level.toFixed(1));
  if (screen === "ready" && level > HEARD_LEVEL) {
    clearTimeout(silentTimer);
    set("verdict", say("microphone-works"));
  }
}, 100);

const messages = {
  screen: (facts) => (screens[facts.screen] ? screens[facts.screen](facts) : end(facts.screen)),
  line: interview.showLine,
  saved: interview.showSaved,
  phase: ({ phase }) => interview.showPhase(phase),
  problem: ({ text }) => set("problem", text),
  hush: sound.hush,
  mark: ({ number }) => sound.whenPlayed(() => send("played", { number })),
};

connect({
  message: (facts) => messages[facts.type](facts),
  sound: sound.play,
  ended: end,
  tooSlow: () => pauseFor(say("too-slow")),
  lost() {
    sound.hush();
    if (screen !== "finished") note(say("reconnecting-heading"), say("reconnecting"));
  },
});
