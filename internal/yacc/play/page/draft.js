// @ts-check
// A draft is a text that the user edits, with its history. Both go to the browser's
// storage at each edit, so they outlast the page, and all tabs share them.

import { parseRecord, recall, remember } from "./store.js";
import { applied, Change } from "./text.js";

/** @import {Label} from "./api.js" */
/** @typedef {{undo: Label[], redo: Label[]}} History each step is the edit that makes it; the latest is last */
/** @typedef {History & {text: string, toOriginal: Label}} Stored later releases must read this */

/** The most steps that can be undone, and the most characters in them. */
const maxSteps = 1000;
const maxCharacters = 1 << 21;

export class Draft {
  /** The browser's storage has the text. */
  isStored = true;
  /** The original changed, and took the place of some edits. */
  isDisplaced = false;

  /** @type {History} */
  #history = { undo: [], redo: [] };
  /** What the storage held when this tab last read or wrote it. @type {string | null} */
  #seen = null;
  /** The original that the stored edits were made to. @type {string} */
  #base;
  #key;

  /**
   * If the original has changed since it was edited, the draft moves on to the new one, as a step that can be undone.
   * @param {string} key
   * @param {string} original
   * @param {boolean} prefersEdits it stays with the edits instead
   */
  constructor(key, original, prefersEdits) {
    this.#key = key;
    this.#base = original;
    this.original = original;
    this.text = original;
    this.sync();
    if (this.#base === original) return;
    const edited = this.text;
    const hasEdits = edited !== this.#base;
    this.#base = original;
    this.edit(hasEdits && prefersEdits ? edited : original);
    this.isDisplaced = hasEdits && this.text !== edited;
  }

  /** Takes over what another tab has stored. Returns whether there was anything new. */
  sync() {
    const json = recall(this.#key);
    const stored = json === this.#seen ? null : /** @type {Stored | null} */ (parseRecord(json));
    if (!stored) return false;
    const own = this.text;
    this.#seen = json;
    this.text = stored.text;
    this.#base = applied(stored.text, stored.toOriginal);
    this.#history = { undo: stored.undo, redo: stored.redo };
    if (!this.isStored) this.edit(own);
    return true;
  }

  /** @param {string} text @param {boolean} joins it is undone along with the edit before */
  edit(text, joins = false) {
    const isOvertaken = this.sync();
    if (text !== this.text) {
      const steps = this.#history.undo;
      const joined = joins && !isOvertaken ? steps.pop() : undefined;
      steps.push(new Change(text, joined ? applied(this.text, joined) : this.text));
      let characters = steps.reduce((sum, step) => sum + step.text.length, 0);
      while (steps.length > maxSteps || characters > maxCharacters) characters -= steps.shift()?.text.length ?? 0;
      this.#history.redo = [];
    }
    this.#store(text);
  }

  /** @param {keyof History} direction */
  step(direction) {
    this.sync();
    const step = this.#history[direction].pop();
    if (!step) return;
    const text = applied(this.text, step);
    this.#history[direction === "undo" ? "redo" : "undo"].push(new Change(text, this.text));
    this.#store(text);
  }

  /** If the storage is short of room, the history is left out. @param {string} text */
  #store(text) {
    this.text = text;
    this.isDisplaced = false;
    const toOriginal = new Change(text, this.#base);
    this.isStored = [this.#history, { undo: [], redo: [] }].some((history) => {
      const json = JSON.stringify({ text, toOriginal, ...history });
      if (!remember(this.#key, json)) return false;
      this.#seen = json;
      return true;
    });
  }
}
