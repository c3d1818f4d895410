// @ts-check
// What the server takes and gives. wire.go says what the fields mean.

/**
 * @typedef {{grammar: string, input: string, start: string}} Texts
 * @typedef {Texts & {title: string, name: string, path: string, inputName: string, oldKey: string, isExample: boolean}} Source
 * @typedef {{grammar?: GrammarReport, input?: InputReport, sample?: string, failure?: string}} Answer
 *
 * @typedef {{start: number, end: number}} Span
 * @typedef {Span & {text: string}} Label
 * @typedef {{message: string, edits: Label[]}} Fix
 * @typedef {Span & {severity: string, code: string, message: string, hint: string, labels?: Label[], fix?: Fix,
 *   readings?: Derivation[], cures?: string[]}} Problem
 * @typedef {{names: string[], role: number[], start: number[], end: number[]}} Colours
 * @typedef {{problems?: Problem[], colours?: Colours}} Notes
 *
 * @typedef {Span & {anchor: string, title: string, comment: string, svg: string}} Rule
 * @typedef {{label: string, rule?: Span, isOrigin: boolean, dot: string, children?: Derivation[]}} Derivation
 * @typedef {Notes & {summary: string, starts?: string[], byName: boolean, rules?: Rule[],
 *   anchors?: Record<string, Span>}} GrammarReport
 *
 * @typedef {{shapes: {kind: string, field: string, sort: string}[], shape: number[], depth: number[], start: number[], end: number[]}} Rows
 * @typedef {{cause: string, share: number}} Fork
 * @typedef {Notes & {tree: Rows, tokens: Rows, forks?: Fork[]}} InputReport
 */

/** @returns {Promise<Source[]>} */
export async function sources() {
  return (await fetch("documents")).json();
}

/**
 * Asks the server. Whatever goes wrong comes back as the answer's failure.
 * @param {Texts & {known: boolean, sample?: boolean}} question
 * @returns {Promise<Answer>}
 */
export async function ask(question) {
  try {
    const response = await fetch("parse", { method: "POST", body: JSON.stringify(question) });
    return response.ok ? await response.json() : { failure: await response.text() };
  } catch {
    return { failure: "letyacc play is not running. You can still edit, and download the grammar." };
  }
}
