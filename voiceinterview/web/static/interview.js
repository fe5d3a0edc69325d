// The screen of the interview itself.

import { send } from "./connection.js";
import { $, make, say, set, show, stored } from "./view.js";

const LONGEST_ANSWER = 20000;  // as in wire.py
const DOUBLE_TAP_MS = 700;

export let line = null, phase = "thinking", isTyping = false;
let isSpoken = false, canSpeak = false, toldTypingAt = 0;
let item = null;  // the closed question that is open, if any

let typed = 0;  // answers that the server has on disk
let resend = null;  // the question whose answer was on its way when the server went
let isOffline = false, isHeld = false;

// What is typed stays in the box, and in this tab's storage, until the server has saved it.
export function forgetDraft() {
  $("answer").value = "";
  stored("draft", "");
  stored("sent", "");
}

export function begin(facts, serverCanSpeak, wasTyping) {
  [isSpoken, canSpeak, line, item, typed] = [facts.spoken, serverCanSpeak, null, null, facts.typed];
  resend = $("answer").readOnly ? $("question").textContent : null;
  $("answer").value = stored("draft") || $("answer").value;
  if (stored("sent") && typed > Number(stored("sent"))) {
    forgetDraft();
    resend = null;
  }
  stored("sent", "");
  stored("pass", facts.pass);
  for (const id of ["notice", "question", "words", "problem", "saved"]) set(id, "");
  show("interview");
  setTyping(!isSpoken || wasTyping);
  showPhase("thinking");
}

export function setTyping(typing) {
  isTyping = typing;
  if (isSpoken) send("switch", { typing });
  layOut();
  $("switch").hidden = !canSpeak;
  set("switch", typing ? say("speak-instead") : say("type-instead"));
  $("line").setAttribute("aria-live", isSpoken ? "off" : "polite");  // a screen reader must not talk over the voice
  if (typing) $("answer").focus();
}

// Options can be tapped in a spoken interview too.
function layOut() {
  const hasOptions = Boolean(item?.options.length);
  $("options").hidden = !hasOptions;
  $("typing").hidden = !isTyping || hasOptions;
  $("send").hidden = !isTyping && !hasOptions;
  $("circle").hidden = $("done").hidden = isTyping || hasOptions;
  $("words").hidden = isTyping;
  $("turn").hidden = Boolean(item) && !isSpoken;
  $("prefer-not").hidden = !item;
  $("rephrase").hidden = $("skip").hidden = Boolean(item);
  $("repeat").hidden = Boolean(item) && !isSpoken;
  Object.assign($("answer"), { rows: item ? 1 : 4, inputMode: item?.unsigned ? "decimal" : "text" });
  set("answer-label", item?.hint ?? say("your-answer"));
}

function showOptions() {
  const type = item?.type === "multiple" ? "checkbox" : "radio";
  const choices = (item?.options ?? []).map((value) => make("label", { dir: "auto" }, make("input", { type, name: "option", value }), value));
  $("options").replaceChildren(make("legend", {}, item?.hint ?? ""), ...choices);
  layOut();
  if (!item) return;
  if (choices.length) $("interview").querySelector("h1").focus();
  else if (isTyping) $("answer").focus();
  scrollTo(0, 0);
}

export const hasVoice = () => isSpoken;

export function showLine({ text, notice, number, language, done, total, minutes, item: closed }) {
  [line, item] = [number, closed ?? null];
  showOptions();
  stored("sent", "");  // an answer that was not taken can be sent again
  $("answer").readOnly = false;
  $("line").lang = language;
  set("notice", notice);
  set("question", text);
  set("words", "");
  set("position", say("position", { number: Math.min(total, done + 1), total }));
  set("time-left", say("time-left", { minutes }));
  Object.assign($("progress"), { max: total, value: done });
  showPhase(phase);
}

export function showOffline(now) {
  isOffline = now;
  if (now) set("saved", "");
  showPhase(phase);
}

// The second of two quick taps would land on the next question.
export function skip() {
  forgetDraft();
  isHeld = true;
  showPhase(phase);
  setTimeout(() => {
    isHeld = false;
    showPhase(phase);
  }, DOUBLE_TAP_MS);
}

export function showPhase(name) {
  phase = $("circle").dataset.phase = name;
  set("turn", isOffline ? "" : say(`turn-${name}`));
  set("done", name === "ready" ? say("start-speaking") : say("have-finished"));
  // Not `disabled`, which would throw a keyboard user's focus away.
  for (const button of document.querySelectorAll(".needs-line, #send")) button.setAttribute("aria-disabled", line === null || name === "thinking" || (isHeld && button.id !== "send"));
  $("done").setAttribute("aria-disabled", name !== "ready" && name !== "listening");
  if (resend === null || line === null || name === "thinking") return;
  const isSame = resend === $("question").textContent;
  resend = null;
  if (isSame) sendAnswer();
}

export function showSaved({ text, typed: count }) {
  if (count > typed && $("answer").readOnly) {
    forgetDraft();
    $("answer").readOnly = false;
  }
  typed = count;
  set("words", text);
  $("words").scrollTop = $("words").scrollHeight;
  set("saved", say("saved"));
}

function sendAnswer() {
  const ticked = [...$("options").querySelectorAll(":checked")].map((box) => box.value).join("\n");
  const given = $("options").hidden ? $("answer").value.trim() : ticked;
  const text = given.toWellFormed?.() ?? given;
  if (!text || line === null || phase === "thinking") return;
  if (text.length > LONGEST_ANSWER) return set("problem", say("too-long"));
  set("problem", "");
  set("saved", "");
  stored("sent", String(typed));
  $("answer").readOnly = true;
  send("answer", { text, number: line });
  line = null;
}

$("send").onclick = sendAnswer;
$("options").onkeydown = (event) => event.key === "Enter" && sendAnswer();
$("done").onclick = () => line !== null && send("done", { number: line });
$("answer").onkeydown = (event) => {
  // On a phone, Enter makes a new line.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  sendAnswer();
};
$("answer").oninput = () => {
  stored("draft", $("answer").value);
  set("saved", "");
  if (Date.now() - toldTypingAt > 30000) {
    toldTypingAt = Date.now();
    send("typing");
  }
};
