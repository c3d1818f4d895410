// @ts-check
// The documents that the page offers, each with the drafts of its texts.

import { sources } from "./api.js";
import { Draft } from "./draft.js";
import { parseRecord, recall, remember, storedKeys } from "./store.js";
import { plain } from "./text.js";

/** @import {Source, Texts} from "./api.js" */
/** @typedef {{source: Source} & Record<keyof Texts, Draft>} Doc */

/** @type {(keyof Texts)[]} */
export const parts = ["grammar", "input", "start"];

/**
 * Returns the server's documents. The first release stored the edits of each in one record, under a
 * hash of its files. Those move to its drafts, or if the files have changed, are a document of their own.
 */
export async function loadDocuments() {
  const documents = (await sources()).map(withDrafts);
  for (const key of storedKeys().filter((key) => /^[^/]+-[0-9a-f]+$/.test(key))) {
    const texts = /** @type {Texts | null} */ (parseRecord(recall(key)));
    if (!texts) continue;
    const name = key.slice(0, key.lastIndexOf("-"));
    const saved = withDrafts({ ...texts, name, title: `${name} (saved earlier)`, path: key, inputName: "", oldKey: "", isExample: false });
    const owners = documents.filter((doc) => doc.source.oldKey === key);
    for (const owner of owners) {
      for (const part of parts) owner[part].edit(saved[part].text);
    }
    if (!owners.length) documents.push(saved);
    else if (owners.every(isStored)) remember(key, null);
  }
  return documents;
}

/** @param {Doc} doc */
export function isStored(doc) {
  return parts.every((part) => doc[part].isStored);
}

/** A grammar has one draft, whichever input it is opened with. @param {Source} source @returns {Doc} */
function withDrafts(source) {
  const draft = (/** @type {keyof Texts} */ part, /** @type {string[]} */ ...paths) =>
    new Draft(`${part}/${JSON.stringify(paths)}`, plain(source[part]), source.isExample);
  const { path, inputName } = source;
  return { source, grammar: draft("grammar", path), input: draft("input", path, inputName), start: draft("start", path, inputName) };
}
