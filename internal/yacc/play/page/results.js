// @ts-check
// Sends the editors' texts to the server, and shows what comes back.

import { ask } from "./api.js";
import { Diagrams } from "./diagrams.js";
import { count, find, make, prose, update } from "./dom.js";
import { Editor } from "./editor.js";
import { showView } from "./frame.js";
import { noRows, Outline } from "./outline.js";
import { Problems } from "./problems.js";
import { Readings } from "./readings.js";

/** @import {Fork, GrammarReport, InputReport} from "./api.js" */
/** @import {Doc} from "./documents.js" */
/** @import {Lines} from "./text.js" */

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

export const grammar = new Editor(part("grammar"));
export const input = new Editor(part("input"));
export const grammarProblems = new Problems(part("grammar"), grammar);
export const inputProblems = new Problems(part("input"), input);
export const startChoice = find("#start", HTMLSelectElement);

const outlines = [new Outline(part("tree"), input), new Outline(part("tokens"), input)];
const diagrams = new Diagrams(part("diagrams"), grammar);
const conflicts = new Readings(part("conflicts"), grammar);
const ties = new Readings(part("forks"), input);

/** The grammar that the views are about, or null. @type {string | null} */
let reported = null;
/** @type {Doc} */
let current;
let isNew = true;
let isAsking = false;
let isOutdated = false;

/** Shows a document, and forgets the last one's results. @param {Doc} doc */
export function open(doc) {
  current = doc;
  isNew = true;
  reported = null;
  grammar.open(doc.grammar.text, doc.source.grammar);
  input.open(doc.input.text, doc.source.input);
  grammarProblems.suspend("");
  inputProblems.suspend("");
  startChoice.replaceChildren();
  for (const outline of outlines) outline.show(input.lines, noRows);
  diagrams.show({});
  conflicts.show([]);
  ties.show([]);
}

/** Shows the drafts, and their results. One request is under way at a time, and the edits made meanwhile share the next. */
export async function refresh() {
  grammar.show(current.grammar.text);
  input.show(current.input.text);
  isOutdated = true;
  if (isAsking) return;
  isAsking = true;
  document.body.ariaBusy = "true";
  try {
    while (isOutdated) {
      isOutdated = false;
      await parse();
    }
  } finally {
    isAsking = false;
    document.body.ariaBusy = "false";
  }
}

/** Replaces the input with a random one. */
export async function sample() {
  const asked = current;
  const answer = await ask({ grammar: grammar.body, input: "", start: current.start.text, known: true, sample: true });
  if (asked !== current) return;
  if (answer.failure) part("failure").textContent = answer.failure;
  else input.apply([{ start: 0, end: input.lines.text.length, text: answer.sample ?? "" }]);
}

async function parse() {
  const [asked, grammarLines, inputLines] = [current, grammar.lines, input.lines];
  const question = { grammar: grammar.body, input: input.body, start: current.start.text, known: grammar.body === reported };
  const answer = await ask(question);
  if (asked !== current) return;
  if (answer.grammar) {
    reported = question.grammar;
    showGrammar(grammarLines, answer.grammar);
  } else if (!question.known) {
    grammarProblems.suspend("Not checked");
    reported = null;
  }
  startChoice.selectedIndex = Math.max(0, [...startChoice.options].findIndex((option) => option.value === current.start.text));
  for (const id of ["tree", "tokens", "forks"]) part(id).classList.toggle("stale", !answer.input);
  part("failure").textContent = answer.failure ?? "";
  if (answer.input) showInput(inputLines, answer.input);
  else inputProblems.suspend(answer.failure ? "Not parsed" : "Waiting for the grammar");
}

/** @param {Lines} lines @param {GrammarReport} report */
function showGrammar(lines, report) {
  grammar.annotate(lines.text, report);
  if (lines.text) grammarProblems.show(lines, report.problems ?? [], report.summary);
  else grammarProblems.suspend("Empty");
  const found = (report.problems ?? []).filter((problem) => problem.code === "conflict");
  if (isNew) showView(found.length ? "conflicts" : "tree");
  isNew = false;
  const otherwise = make("p", "empty", report.summary ? "No conflicts to explain." : "Conflicts show here once the grammar can be read.");
  conflicts.show(found, ...(found.length ? [] : [otherwise]));
  part("diagrams").classList.toggle("stale", !report.rules);
  if (!report.starts) return;
  diagrams.show(report);
  grammar.pointAtCaret();
  update(startChoice, report.starts.map((name) => new Option(name)));
  input.area.placeholder = report.byName ? "This grammar has no patterns, so type the names of its tokens." : "Type an input, or ask for a random one.";
}

/** @param {Lines} lines @param {InputReport} report */
function showInput(lines, report) {
  input.annotate(lines.text, report);
  inputProblems.show(lines, report.problems ?? [], count(report.tokens.shape.length, "token"));
  outlines[0].show(lines, report.tree);
  outlines[1].show(lines, report.tokens);
  ties.show((report.problems ?? []).filter((problem) => problem.code === "ambiguous"), costs(report.forks ?? []));
  input.point(null);
  input.pointAtCaret();
}

/** @param {Fork[]} forks */
function costs(forks) {
  if (!forks.length) return make("p", "empty", ...prose("The parser does not fork on this input. A `%fork` or `%soft` line lets it."));
  const bar = (/** @type {number} */ value) => Object.assign(make("progress", ""), { value });
  const rows = forks.flatMap(({ cause, share }) => [make("b", "", cause), bar(share), make("span", "", `${(100 * share).toFixed(1)}%`)]);
  return make("article", "", make("h3", "", "Tokens that were read ahead, by fork or soft word"), make("div", "costs", ...rows));
}

input.onPoint = (span) => {
  const outline = outlines[part("tokens").hidden ? 0 : 1];
  input.point(span && input.isCurrent ? outline.goTo(span) : null);
};
grammar.onPoint = (span) => {
  if (span && grammar.isCurrent) diagrams.goTo(span.start);
};
grammarProblems.onReadings = (conflict) => conflicts.goTo(conflict);
inputProblems.onReadings = (tie) => ties.goTo(tie);
