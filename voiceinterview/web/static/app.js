// The server says which screen is up; this file shows it, and looks after the microphone in between.

import { connect, send, sendSound } from "./connection.js";
import * as forms from "./forms.js";
import * as interview from "./interview.js";
import * as sound from "./sound.js";
import { $, note, say, screen, set, show } from "./view.js";

const HEARD_LEVEL = 0.4;
const SILENT_AFTER_MS = 8000;
const ENDINGS = { declined: null, "declined-again": null, deleted: null, failed: "reload", elsewhere: "reload", invalid: null };  // each with its button

let rate = null;  // of the microphone, once chosen; null for typing
let goesOn = false;  // straight into the interview, as after a lost connection
let canSpeak = false, isResuming = false, hasFinalNote = false, silentTimer, trouble = "", lostSound = false;

const screens = {
  consent: forms.consent,
  check: forms.check,
  ready(facts) {
    [canSpeak, isResuming] = [facts.can_speak, facts.resuming];
    if (goesOn && (!rate || sound.isOpen() || interview.isTyping)) return start(rate);
    set("ready-heading", isResuming ? say("resume-heading") : canSpeak ? say("check-heading") : say("ready-heading"));
    set("ready-text", canSpeak ? say("speak-or-type") : "");
    set("rather-type", canSpeak ? say("type-answers") : isResuming ? say("continue") : say("start"));
    offerMicrophone(false);
    show("ready");
  },
  queue({ position, may_type }) {
    const place = position > 1 ? say("queue-place", { place: position }) : say("queue-next");
    note(say("busy-heading"), `${place} ${say("queue-wait")}`, may_type ? ["queue-type", "queue-stop"] : ["queue-stop"]);
  },
  interview(facts) {
    interview.begin(facts, canSpeak, goesOn && interview.hasVoice() && interview.isTyping);
    if (interview.isTyping) sound.close();
    if (lostSound) set("problem", say("say-again"));
    [goesOn, lostSound] = [true, false];
    keepAwake();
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

// A phone that locks itself stops its microphone. The browser lets go of this whenever the tab is hidden.
function keepAwake() {
  if (screen === "interview" && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", keepAwake);

function showOffline(isOffline) {
  const isAnswering = screen === "interview" && (interview.isTyping || sound.isOpen());
  set("offline-text", isAnswering ? say("keep-talking") : say("reconnecting"));
  $("offline").hidden = !isOffline || screen === "finished";
  interview.showOffline(isOffline);
}

function rest(name, message) {
  [goesOn, trouble] = [false, ""];
  sound.close();
  show(name, message);
}

function end(name, message) {
  sound.close();
  sound.hush();
  const ending = name in ENDINGS ? name : "failed";
  if (!hasFinalNote) note(say(`${ending.replace("-again", "")}-heading`), say(ending), [ENDINGS[ending]], message);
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
  showOffline(!$("offline").hidden);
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
$("switch").onclick = async () => {
  if (!interview.hasVoice()) {
    goesOn = false;  // speaking needs the microphone check, and a place
    return connect();
  }
  const toTyping = !interview.isTyping;
  try {
    await (toTyping ? sound.close() : openMicrophone());
    interview.setTyping(toTyping);
  } catch (error) {
    set("problem", error.message);
  }
};
$("delete").onclick = () => confirm(`${say("delete-question")} ${say("cannot-undo")}`) && send("delete");
for (const button of document.querySelectorAll("[data-send]")) {
  button.onclick = () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    send(button.dataset.send, { number: interview.line ?? 0 });
    if (button.dataset.send === "skip") interview.skip();
  };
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
  screen: (facts) => (screens[facts.screen] ? screens[facts.screen](facts) : end(facts.screen, facts.message)),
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
  stalled: showOffline,
  restarted(withSound) {
    lostSound = withSound;
    sound.hush();
  },
});
