// The screen of the interview itself.

import { send } from "./connection.js";
import { $, make, say, set, show } from "./view.js";

const LONGEST_ANSWER = 20000;  // as in wire.py

export let line = null, phase = "thinking", isTyping = false;
let isSpoken = false, canSpeak = false, toldTypingAt = 0;
let item = null;  // the closed question that is open, if any

// What is typed stays in the box, and in this tab's storage, until the server has saved it.
const stored = (name, value) => {
  try {
    return value === undefined ? sessionStorage.getItem(location.pathname + name) ?? "" : sessionStorage.setItem(location.pathname + name, value);
  } catch {
    return "";  // storage is turned off
  }
};

export function forgetDraft() {
  $("answer").value = "";
  stored("draft", "");
  stored("sent", "");
}

export function begin({ spoken, last_length }, serverCanSpeak, wasTyping) {
  [isSpoken, canSpeak, line, item] = [spoken, serverCanSpeak, null, null];
  $("answer").value = stored("draft");
  if (stored("sent") && [...stored("sent")].length === last_length) forgetDraft();
  stored("sent", "");
  for (const id of ["notice", "question", "words", "problem", "saved"]) set(id, "");
  show("interview");
  setTyping(!spoken || wasTyping);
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

export function showPhase(name) {
  phase = $("circle").dataset.phase = name;
  set("turn", say(`turn-${name}`));
  set("done", name === "ready" ? say("start-speaking") : say("have-finished"));
  // Not `disabled`, which would throw a keyboard user's focus away.
  for (const button of document.querySelectorAll(".needs-line, #send")) button.setAttribute("aria-disabled", line === null || name === "thinking");
  $("done").setAttribute("aria-disabled", name !== "ready" && name !== "listening");
}

export function showSaved({ text }) {
  if ($("answer").readOnly) forgetDraft();
  $("answer").readOnly = false;
  set("words", text);
  $("words").scrollTop = $("words").scrollHeight;
  set("saved", say("saved"));
}

function sendAnswer() {
  const ticked = [...$("options").querySelectorAll(":checked")].map((box) => box.value).join("\n");
  const typed = $("options").hidden ? $("answer").value.trim() : ticked;
  const text = typed.toWellFormed?.() ?? typed;
  if (!text || line === null || phase === "thinking") return;
  if (text.length > LONGEST_ANSWER) return set("problem", say("too-long"));
  set("problem", "");
  set("saved", "");
  stored("sent", text);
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
  if (Date.now() - toldTypingAt > 30000) {
    toldTypingAt = Date.now();
    send("typing");
  }
};
