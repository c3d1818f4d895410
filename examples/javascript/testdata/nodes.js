// Usage: node --expose-internals nodes.js STEP [FOLDER]
//
// Prints a line of JSON for every STEPth script in a folder, or else in npm's own
// source. It holds each node that acorn finds as "Kind start end", in bytes, or
// null if acorn refuses the file. The acorn is the one within Node.js.
const acorn = require("internal/deps/acorn/acorn/dist/acorn");
const fs = require("fs");
const path = require("path");

function parse(text) {
  for (const sourceType of ["script", "module"]) {
    try {
      return acorn.parse(text, { ecmaVersion: "latest", sourceType, preserveParens: true, allowReturnOutsideFunction: true });
    } catch {}
  }
  return null;
}

// byteOffsets returns the offset in UTF-8 of each of a text's indexes.
function byteOffsets(text) {
  const offsets = new Int32Array(text.length + 1);
  let index = 0;
  for (const character of text) {
    offsets[index + character.length] = offsets[index] + Buffer.byteLength(character);
    index += character.length;
  }
  return offsets;
}

// A shorthand such as {a} has two nodes for one name, and the set keeps one.
function nodes(root, offsets) {
  const found = new Set();
  for (const pending = [root]; pending.length > 0; ) {
    const value = pending.pop();
    if (value instanceof acorn.Node) found.add(`${value.type} ${offsets[value.start]} ${offsets[value.end]}`);
    if (value instanceof acorn.Node || Array.isArray(value)) Object.values(value).forEach((inner) => pending.push(inner));
  }
  return [...found];
}

const [step, folder = path.join(process.execPath, "../../lib/node_modules/npm")] = process.argv.slice(2);
const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }).filter((name) => /\.[cm]?js$/.test(name)) : [];
names.sort().forEach((name, i) => {
  const file = path.join(folder, name);
  if (i % Number(step) !== 0 || !fs.statSync(file).isFile()) return;
  const text = fs.readFileSync(file, "utf8");
  const root = parse(text);
  console.log(JSON.stringify({ Path: file, Nodes: root && nodes(root, byteOffsets(text)) }));
});
