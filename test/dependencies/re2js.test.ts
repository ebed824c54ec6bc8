// re2js is pinned, because we rely on more than its documented API. Each test names one thing that we rely on, and the
// code to revisit if an upgrade changes it.
import { RE2JS, RE2JSException } from "re2js";
import { describe, expect, test } from "vitest";

const programOf = (source) => RE2JS.compile(source).re2().prog;
const withOp = (source, op) => programOf(source).inst.filter((instruction) => instruction.op === op);

/** The instructions that `out` leads through, from the start to the match. */
function routeOf(source) {
  const { inst, start } = programOf(source);
  const route = [inst[start]];
  while (route.at(-1).op !== 6 && route.length <= inst.length) route.push(inst[route.at(-1).out]);
  return route;
}

describe("the users of pattern-program.ts rely on it that", () => {
  test("re2().prog has a list of instructions and the index of the first", () => {
    expect(programOf("a")).toMatchObject({ inst: expect.any(Array), start: expect.any(Number) });
  });

  test.for([
    ["a match", "a", [9, 6]],
    ["a class", "[a-c]", [8, 6]],
    ["any character", "(?s).", [10, 6]],
    ["any character but a newline", ".", [11, 6]],
    ["a capture", "(a)", [3, 9, 3, 6]],
    ["an assertion", "^", [4, 6]],
    ["an empty pattern", "", [7, 6]],
  ])("%s has the opcodes in OP, linked by out", ([, source, ops]) => {
    expect(routeOf(source).map(({ op }) => op)).toEqual(ops);
  });

  test("an alternation has opcode 1, and its branches in out and arg", () => {
    const { inst, start } = programOf("ab|cd");
    const { op, out, arg } = inst[start];
    expect([op, inst[out].runes[0], inst[arg].runes[0]]).toEqual([1, 97, 99]);
  });

  test("an assertion's arg is 4 for the start of the text, 8 for its end, and another for a line or word", () => {
    expect(["^", "$", "(?m)^", "(?m)$", "\\b", "\\B"].map((source) => withOp(source, 4)[0].arg)).toEqual([
      4, 8, 1, 2, 16, 32,
    ]);
  });

  test("runes has the first and last character of each range", () => {
    expect(Array.from(withOp("[a-cx-z]", 8)[0].runes)).toEqual([97, 99, 120, 122]);
  });

  test("bit 1 of arg says that a character's case is folded", () => {
    expect(["(?i)a", "a"].map((source) => routeOf(source)[0].arg & 1)).toEqual([1, 0]);
  });

  test.for([
    ["a", "a", "b"],
    ["[a-c]", "c", "d"],
    ["(?i)k", "\u212a", "j"],
    [".", "😀", "\n"],
  ])("matchRune of %s tests one code point", ([source, matched, other]) => {
    const [instruction] = routeOf(source);
    expect([matched, other].map((text) => instruction.matchRune(text.codePointAt(0)))).toEqual([true, false]);
  });

  test("matchRune of (?s). takes a newline", () => {
    expect(routeOf("(?s).")[0].matchRune(10)).toBe(true);
  });
});

describe("the callers of compile rely on it that", () => {
  test("an error is Go's reason behind a fixed prefix, which they remove", () => {
    expect(() => RE2JS.compile("(a")).toThrow(RE2JSException);
    expect(() => RE2JS.compile("(a")).toThrow(/^error parsing regexp: missing closing \): `\(a`$/);
  });

  test("programSize grows with a repeat, so that regex.ts can bound the work of a match", () => {
    expect(RE2JS.compile("a{100}").programSize()).toBeGreaterThanOrEqual(100);
  });

  test("a class is known by its short name only, as in Go before 1.25, for class-names.ts", () => {
    expect(() => RE2JS.compile("\\p{Letter}")).toThrow(RE2JSException);
    expect(() => RE2JS.compile("\\p{greek}")).toThrow(RE2JSException);
    expect(RE2JS.compile("^\\p{L}\\p{Greek}\\p{Ascii}\\p{Lc}$").test("éα!a")).toBe(true);
  });
});
