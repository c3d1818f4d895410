// @ts-check
// Offsets in a text.

/** @import {Label, Span} from "./api.js" */

/**
 * Returns the least index below n that passes a test, or n. All later ones must pass too.
 * @param {number} n
 * @param {(index: number) => boolean} passes
 */
export function search(n, passes) {
  let low = 0;
  let high = n;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Returns a file's text as a textarea holds it: with LF for each line end, and no byte-order mark. @param {string} saved */
export function plain(saved) {
  return saved.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** @param {string} text @param {Label} edit */
export function applied(text, edit) {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

/** A text, and where its lines start. */
export class Lines {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.starts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
  }

  /** Returns the line of an offset, from 0. @param {number} offset */
  lineOf(offset) {
    return search(this.starts.length, (line) => this.starts[line] > offset) - 1;
  }

  /** Returns a line without its end. @param {number} line @returns {Span} */
  span(line) {
    return { start: this.starts[line], end: (this.starts[line + 1] ?? this.text.length + 1) - 1 };
  }

  /** Returns "line:column" as the commands print it, in code points from 1. @param {number} offset */
  place(offset) {
    const line = this.lineOf(offset);
    const before = this.text.slice(this.starts[line], offset);
    const pairs = before.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0;
    return `${line + 1}:${before.length - pairs + 1}`;
  }
}

/** The one replacement that turns a text into another. It splits no surrogate pair. */
export class Change {
  /** @param {string} before @param {string} after */
  constructor(before, after) {
    const shorter = Math.min(before.length, after.length);
    let head = before === after ? shorter : 0;
    while (head < shorter && before[head] === after[head]) head++;
    if (isSecondHalf(before, head)) head--;
    let tail = 0;
    while (head + tail < shorter && before[before.length - tail - 1] === after[after.length - tail - 1]) tail++;
    if (isSecondHalf(before, before.length - tail)) tail--;
    this.start = head;
    this.end = before.length - tail;
    this.text = after.slice(head, after.length - tail);
  }

  /** Returns where an offset of the first text is in the second. @param {number} offset */
  follow(offset) {
    if (offset < this.end) return Math.min(offset, this.start);
    return this.start + this.text.length + offset - this.end;
  }
}

/** @param {string} text @param {number} offset */
function isSecondHalf(text, offset) {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff;
}
