// @ts-check
// Opens a document, and wires up the buttons and the keys.

import { isStored, loadDocuments, parts } from "./documents.js";
import { find, make } from "./dom.js";
import { focusNextPane } from "./frame.js";
import { grammar, grammarProblems, input, inputProblems, open, refresh, sample, startChoice } from "./results.js";

/** @import {Texts} from "./api.js" */

const documents = await loadDocuments();
const choice = find("#document", HTMLSelectElement);
const reset = find("#reset", HTMLButtonElement);

const anchors = documents.map((doc) => `#${encodeURIComponent(doc.source.path)}`);
let current = documents[Math.max(0, anchors.indexOf(location.hash))];
/** What the latest action changed. Ctrl+Z outside the editors undoes that. @type {(keyof Texts)[]} */
let changed = [];
let isJustReset = false;

function openCurrent() {
  document.title = `${current.source.name} – letyacc play`;
  changed = parts.filter((part) => current[part].isDisplaced);
  open(current);
  show();
}

/** Brings the page up to date with the drafts. @param {boolean} afterReset */
function show(afterReset = false) {
  refresh();
  isJustReset = afterReset;
  reset.textContent = isJustReset ? "Undo reset" : "Reset";
  reset.disabled = !isJustReset && editedParts().length === 0;
  let notice = "";
  if (current.grammar.isDisplaced || current.input.isDisplaced) notice = "A file has changed since you edited it here. Ctrl+Z brings your edits back.";
  if (!isStored(current)) notice = "The browser cannot store these edits, so they last only as long as this tab.";
  find("#notice", HTMLElement).textContent = notice;
}

function editedParts() {
  return parts.filter((part) => current[part].text !== current[part].original);
}

/** @param {keyof Texts} part @param {string} text @param {boolean} joins */
function edit(part, text, joins = false) {
  current[part].edit(text, joins);
  changed = [part];
  show();
}

/** @param {"undo" | "redo"} direction */
function step(direction) {
  if (document.activeElement === grammar.area) changed = ["grammar"];
  if (document.activeElement === input.area) changed = ["input"];
  for (const part of changed) current[part].step(direction);
  show();
}

/** Shows the edits that other tabs have made. */
function sync() {
  if (parts.filter((part) => current[part].sync()).length > 0) show();
}

function download() {
  const byteOrderMark = current.source.grammar.match(/^\uFEFF/) ?? [];
  const href = URL.createObjectURL(new Blob([...byteOrderMark, grammar.body], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: current.source.name }).click();
  URL.revokeObjectURL(href);
}

grammar.onEdit = (text, joins) => edit("grammar", text, joins);
input.onEdit = (text, joins) => edit("input", text, joins);
startChoice.addEventListener("change", () => edit("start", startChoice.value));
find("#download", HTMLButtonElement).addEventListener("click", download);
find("#sample", HTMLButtonElement).addEventListener("click", sample);

choice.append(...documents.map((doc) => new Option(doc.source.title, undefined, false, doc === current)));
choice.addEventListener("change", () => {
  current = documents[choice.selectedIndex];
  history.replaceState(null, "", anchors[choice.selectedIndex]);
  for (const part of parts) current[part].sync();
  openCurrent();
});

reset.addEventListener("click", () => {
  reset.focus(); // which Safari does not do
  if (isJustReset) return step("undo");
  changed = editedParts();
  for (const part of changed) current[part].edit(current[part].original);
  show(true);
});

addEventListener("storage", sync);
addEventListener("focus", sync); // a tab that was frozen has missed those events
addEventListener("beforeunload", (event) => {
  if (!documents.every(isStored)) event.preventDefault();
});

// The browser's own history is one for the whole page, so its menu items are taken over too.
addEventListener("beforeinput", (event) => {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  step(event.inputType === "historyUndo" ? "undo" : "redo");
});

addEventListener("keydown", (event) => {
  const problems = document.activeElement?.closest("#grammar") ? grammarProblems : inputProblems;
  const action = {
    f8: () => problems.next(),
    "ctrl+.": () => problems.fixNearest(),
    "ctrl+enter": () => focusNextPane(event.shiftKey ? -1 : 1),
    "ctrl+s": download,
    "ctrl+z": () => step(event.shiftKey ? "redo" : "undo"),
    "ctrl+y": () => step("redo"),
  }[(event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase()];
  if (!action || event.altKey) return; // with Alt it types a letter, on some keyboards
  event.preventDefault();
  action();
});

openCurrent();
