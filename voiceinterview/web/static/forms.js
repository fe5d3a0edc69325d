// The consent form, and the participant's check of their answers.

import { send } from "./connection.js";
import { $, download, make, say, screen, set, show, stored } from "./view.js";

export function consent({ text, scopes }) {
  set("terms", text);
  const boxes = Object.keys(scopes).map((value) => make("input", { type: "checkbox", value }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  $("scopes").replaceChildren($("scopes").firstElementChild, ...boxes.map((box) => make("label", {}, box, scopes[box.value])));
  $("scopes").onchange = () => ($("agree").disabled = !ticked().includes("take-part"));
  $("scopes").onchange();
  $("agree").onclick = () => send("agree", { scopes: ticked() });
  $("save-terms").onclick = () => {
    const choices = boxes.map((box) => `${say(box.checked ? "yes" : "no")}: ${scopes[box.value]}`);
    download(`${say("consent-file")}.txt`, [text, "", ...choices].join("\n"));
  };
  show("consent");
}

let edits = new Map();  // by turn; they outlast the redrawing that follows each change, and a reload

const storeEdits = () => stored("edits", JSON.stringify([...edits]));

// An emptied box removes the answer. False if they thought better of that.
function commit(number, text) {
  if (!text.trim() && !confirm(`${say("remove-question")} ${say("cannot-undo")}`)) return false;
  edits.delete(number);
  storeEdits();
  send(text.trim() ? "correct" : "strike", { number, text });
  return true;
}

export function check({ turns }) {
  if (screen !== "check") edits = new Map(JSON.parse(stored("edits") || "[]"));
  storeEdits();
  const hadFocus = document.activeElement.closest("#turns > div")?.id;
  $("turns").replaceChildren(...turns.map((turn, number) => {
    const block = turn.editable ? editor(turn.text, number) : make("p", { className: turn.speaker === "interviewer" ? "asked" : "", dir: "auto" }, turn.text);
    return make("div", { id: `turn-${number}`, tabIndex: -1 }, block);
  }));
  $(hadFocus)?.focus();
  $("checked").onclick = () => {
    if (![...edits].every(([number, text]) => commit(number, text))) return;
    stored("edits", "");
    send("continue");
  };
  $("save-answers").onclick = () => {
    download(`${say("answers-file")}.txt`, turns.map((turn, number) => `${say(turn.speaker === "interviewer" ? "interviewer" : "you")}: ${edits.get(number) ?? turn.text}`).join("\n\n"));
  };
  show("check");
}

function editor(text, number) {
  const box = make("textarea", { value: edits.get(number) ?? text, rows: Math.min(10, 2 + text.length / 30), dir: "auto", spellcheck: false });
  box.setAttribute("aria-labelledby", `turn-${number - 1}`);
  const save = make("button", { hidden: !edits.has(number) }, say("save-correction"));
  const remove = make("button", {}, say("remove-answer"));
  box.oninput = () => {
    edits.set(number, box.value);
    storeEdits();
    save.hidden = false;
  };
  save.onclick = () => edits.has(number) && commit(number, box.value);
  remove.onclick = () => commit(number, "");
  return make("div", {}, box, make("div", { className: "row" }, save, remove));
}
