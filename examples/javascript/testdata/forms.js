#!/usr/bin/env node
// Each form of the language, and the places where its grammar is hard.
import "polyfill"
import first, * as all from "./a.js";
import second, { a as b, default as c, "d e" as f, from, as } from "./b.js" with { type: "json" };
import {} from "./c.js"
export * from "./d.js"
export * as named from "./d.js"
export { b, c as default, f as "g h" }
export { if as then } from "./e.js";
export var one = 1, two
export const three = 3
export async function* four() { yield; yield* four(); yield await 1, 2 }
export class Five {}

// Literals
x = [0, 1_000, .5, 1., 1e-3, 0b1, 0o7, 0xFFn, 'a\'\x41\u0041\u{1F600}\
b', "", null, true, false, this, , , ...x]
x = [/[/\]]+\//giu, /=/, a / b / c, a++ / 2, x.return / 2, (a) / 2, {} / 2, function () {} / 2]
x = [``, `a$`, `$${a}$b${`${{ a }.a}`}\``, tag`a${b}`, a.b()`c`]
if (a) /b/.test(c)
{} /b/.test(c)
var \u0061b, é, $, _

// Objects and classes
x = { a, b: 1, "c": 2, 3: 4, [d]: 5, ...e, if: 6, get, set: 7, async, static() {}, }
x = { get a() {}, set a(v) {}, get() {}, async b() {}, *c() {}, async *[d]() {}, async() {} }
class A extends (B, C) {
  a; b = 1
  #c = this.#c?.#c
  static
  d
  static { A.e = #c in A }
  static static() {}
  get
  f() { return super.f + super["f"] }
  async
  g() {}
  static async *#h() {};
  constructor() { super(); new.target }
}
x = [class {}, class B extends A.b() {}]

// Patterns, apart from literals
var [p, , q = 1, [r], ...s] = x, { t, u = 1, v: { w } = {}, [k]: y, ...z } = x;
[a, b.c, (d), [e] = [], ...f[0]] = [a, b.c, (d), [e], ...f[0]];
({ a, b = 1, c: d.e, f: [g], ...h.i } = { a, c: d.e, f: [g], ...h.i });
[{ a: function () {}.b }] = [[a] = b];
(a) = (b.c) += 1

// Parameters, apart from parentheses
x = [a => a, () => {}, (a) => (a), (a, b = 1, [c], { d }, ...e) => ({}), (a,) => a, (a, b = 1, [c], { d })]
x = [async a => a, async (a, ...b) => await a, async(a, ...b), async => async, async function () {}]
x = a ? (b) : c => d ? (e) => f : g
async () => {}
async a => {}, b
async
function later(a, b = 1, ...{ length }) {}

// Operators
x = a || b && c | d ^ e & f == g < h << i + j * k ** l ** -m
x = [a - b - c, a != b === c !== d, a > b <= c >= d instanceof e in f, a >> b >>> c, a / b % c, a ?? b ?? c]
x = [delete a.b, void 0, typeof a, +a, - -a, ~a, !a, ++a ** 2, --a.b, a--, await a]
a -= a *= a /= a %= a **= a <<= a >>= a >>>= a &= a |= a ^= a &&= a ||= a ??= 1
x = [new A, new new A.b()(), new A().b, a?.b.c(d)?.[e]?.(f), (a?.b).c, a?.5:1, f(...a, b,)]
x = [import("a"), import("a", {}).b, import.meta.url]

// Statements
outer: for (var i = 0, n = ("a" in b); i < n; i++) for (;;) continue outer
for (let a in b) break
for (const [a, b] of c);
for (a.b in c, d) {}
for ([a, b] of c) {}
for ({ a } in c) {}
for (of of of) {}
for await (a of b) {}
for (a = 0; ; ) {}
for (let a = 0; ; ) {}
while (a) if (b) c; else if (d) e; else f
do a(); while (b) c()
do {} while (b);
switch (a) { case 1: case 2: b; default: c; case 3: }
try { throw a } catch ({ message }) {} finally {}
try {} catch {}
try {} finally { debugger }

// Where a line end is a semicolon, and where it is not
function lines() {
  a
  ++b
  a
  (b)
  a
  /b/g
  let c
  /b/g.test(c)
  x = () => {}
  (a)
  return
  a
  return /*
  */ a
  while (a) { break
  a }
}
