// The server says which screen is up; this file shows it, and looks after the microphone in between.

import { connect, send, sendSound } from "./connection.js";
import * as forms from "./forms.js";
import * as interview from "./interview.js";
import * as sound from "./sound.js";
import { $, note, screen, set, show } from "./view.js";

const HEARD_LEVEL = 0.4;
const SILENT_AFTER_MS = 8000;
const NOTES = {
  declined: ["That is fine", "No answers were recorded. You can close this page."],
  deleted: ["Your answers are deleted", "Thank you for your time. You can close this page."],
  failed: ["Something went wrong on our side", "Your answers so far are saved. Please try again later, or tell the research team.", "reload"],
  elsewhere: ["Open in another window", "Your interview has moved to the window that you opened last.", "reload"],
  invalid: ["This link no longer works", "Please ask the person who sent it for a new one."],
};

let rate = null;  // of the microphone, once chosen; null for typing
let goesOn = false;  // straight into the interview, as after a lost connection
let canSpeak = false, isResuming = false, hasFinalNote = false, silentTimer, trouble = "";

const screens = {
  consent: forms.consent,
  check: forms.check,
  ready(facts) {
    [canSpeak, isResuming] = [facts.can_speak, facts.resuming];
    if (goesOn && (!rate || sound.isOpen())) return start(rate);
    set("ready-heading", isResuming ? "Welcome back" : canSpeak ? "Let's check your microphone" : "Ready when you are");
    set("ready-text", canSpeak ? "You can speak your answers or type them. For speaking, a quiet room and headphones work best." : "");
    set("rather-type", canSpeak ? "Type my answers" : isResuming ? "Continue" : "Start the interview");
    offerMicrophone(false);
    show("ready");
  },
  queue({ position, may_type }) {
    const place = position > 1 ? `You are number ${position} in line.` : "You are next.";
    note("The interviewer is busy", `${place} Keep this page open, and your interview will start by itself.`, may_type ? "queue-type" : null);
  },
  interview(facts) {
    interview.begin(facts, canSpeak, goesOn && interview.hasVoice() && interview.isTyping);
    goesOn = true;
    navigator.wakeLock?.request("screen").catch(() => {});  // a phone that locks itself stops its microphone
  },
  paused: ({ message }) => rest("paused", trouble || message),
  stop: ({ message }) => rest("stop", message),
  finished({ complete, may_check, code, redirect, message }) {
    set("finished-text", complete ? "The interview is finished, and your answers are saved." : "Your answers are saved.");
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
  if (!hasFinalNote) note(...(NOTES[name] ?? NOTES.failed));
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
    () => pauseFor("Your microphone has stopped. Check that it is plugged in."),
  );
}

function offerMicrophone(isOpen, verdict = "") {
  $("use-microphone").hidden = isOpen || !canSpeak;
  $("begin").hidden = $("test-sound").hidden = $("microphone-check").hidden = !isOpen;
  set("begin", isResuming ? "Continue the interview" : "Start the interview");
  set("verdict", verdict);
}

$("use-microphone").onclick = async () => {
  set("verdict", "Please allow the microphone if your browser asks.");
  try {
    rate = await openMicrophone();
  } catch (error) {
    return offerMicrophone(false, `${error.message} You can also type your answers.`);
  }
  if (screen !== "ready") return sound.close();  // they chose typing meanwhile
  offerMicrophone(true, "Say a few words, and watch the circle. This is not sent or saved.");
  $("begin").focus();
  silentTimer = setTimeout(() => set("verdict", "Nothing is coming through yet. Check that your microphone is not muted."), SILENT_AFTER_MS);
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
$("delete").onclick = () => confirm("Delete your answers? This cannot be undone.") && send("delete");
for (const button of document.querySelectorAll("[data-send]")) {
  button.onclick = () => button.getAttribute("aria-disabled") !== "true" && send(button.dataset.send, { number: interview.line ?? 0 });
}

setInterval(() => {
  if (!sound.isOpen()) return;
  const level = sound.level(screen === "interview" && interview.phase === "speaking");
  $(screen).querySelector(".circle")?.style.setProperty("--level", level.toFixed(1));
  if (screen === "ready" && level > HEARD_LEVEL) {
    clearTimeout(silentTimer);
    set("verdict", "✓ Your microphone works.");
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
  tooSlow: () => pauseFor("Your connection is too slow for sound just now. Try again, or reload the page and type."),
  lost() {
    sound.hush();
    if (screen !== "finished") note("Reconnecting…", "Your answers so far are saved. The interview goes on when the connection is back.");
  },
});
