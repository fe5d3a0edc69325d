// Small helpers for the page. Text only ever goes in through textContent: people's words are never markup.

export const $ = (id) => document.getElementById(id);
export let screen = "note";

const wording = JSON.parse($("wording").textContent);
export const say = (key, blanks = {}) => wording[key].replace(/\{(\w+)\}/g, (blank, name) => blanks[name] ?? blank);

// In this tab alone, across a reload.
export function stored(name, value) {
  try {
    return value === undefined ? sessionStorage.getItem(location.pathname + name) ?? "" : sessionStorage.setItem(location.pathname + name, value);
  } catch {
    return "";  // storage is turned off
  }
}

export function set(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;  // or a screen reader says it again
}

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function show(name, message = "") {
  const isNew = screen !== name;
  screen = name;
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== name;
  $(name).querySelector(".message")?.replaceChildren(message);
  if (isNew) $(name).querySelector("h1").focus();
}

export function note(heading, text = "", buttons = [], message = "") {
  $("note").querySelector("h1").textContent = heading;
  set("note-text", text);
  for (const each of $("note").querySelectorAll("button")) each.hidden = !buttons.includes(each.id);
  show("note", message);
}

export function download(name, text) {
  make("a", { download: name, href: URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" })) }).click();
}
