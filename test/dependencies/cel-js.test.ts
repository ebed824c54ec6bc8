// cel-js is pinned, because src/apiserver/cel/syntax relies on more than its documented API. Each test names one thing
// that it relies on, and the code to revisit if an upgrade changes it.
import { Environment, ParseError } from "@marcbachmann/cel-js";
import { describe, expect, test } from "vitest";

const parse = (text, limits = {}) => new Environment({ enableOptionalTypes: true, limits }).parse(text).ast;

/** A node as `[op, args]`, with a name or a literal in place of its node. */
function shapeOf(part) {
  if (Array.isArray(part)) return part.map(shapeOf);
  if (part?.op === undefined) return part;
  return part.op === "id" || part.op === "value" ? part.args : [part.op, shapeOf(part.args)];
}

function errorOf(text, limits) {
  try {
    parse(text, limits);
  } catch (error) {
    expect(error).toBeInstanceOf(ParseError);
    return error;
  }
  return expect.unreachable(`${text} parsed`);
}

describe("convert in parse.ts reads the op and args of", () => {
  test.for([
    ["a.b", [".", ["a", "b"]]],
    ["a.?b", [".?", ["a", "b"]]],
    ["f(a, b)", ["call", ["f", ["a", "b"]]]],
    ["a.f(b)", ["rcall", ["f", "a", ["b"]]]],
    ["[a, b]", ["list", ["a", "b"]]],
    ["{a: b}", ["map", [["a", "b"]]]],
    ["a ? b : c", ["?:", ["a", "b", "c"]]],
    ["a[b]", ["[]", ["a", "b"]]],
    ["a[?b]", ["[?]", ["a", "b"]]],
    ["!a", ["!_", "a"]],
    ...["&&", "||", "<", "<=", ">", ">=", "in", "+", "-", "*", "/", "%"].map((op) => [`a ${op} b`, [op, ["a", "b"]]]),
  ])("%s", ([text, shape]) => expect(shapeOf(parse(text))).toEqual(shape));
});

describe("parse.ts relies on it that", () => {
  test("macros stay calls, for expandMacro", () => {
    expect(shapeOf(parse("has(a)"))).toEqual(["call", ["has", ["a"]]]);
    expect(shapeOf(parse("a.all(x, y)"))).toEqual(["rcall", ["all", "a", ["x", "y"]]]);
  });

  test("a sign stays apart from its number, for negativeLiteral", () => {
    expect(shapeOf(parse("-1"))).toEqual(["-_", 1n]);
  });

  test("a chain of && nests to the left, for termsOf", () => {
    expect(shapeOf(parse("a && b && c"))).toEqual(["&&", [["&&", ["a", "b"]], "c"]]);
  });

  test("start and end leave out parentheses, for finding an operator in the source", () => {
    expect(parse("(ab) + (cd)").args).toMatchObject([
      { start: 1, end: 3 },
      { start: 8, end: 10 },
    ]);
  });

  test("pos of a selection is that of the field's name, for messages", () => {
    expect(parse("self.name").pos).toBe(5);
  });

  test("an int is a bigint of any size and a double is a number, for literalValue", () => {
    expect(shapeOf(parse("[9223372036854775808, 1.0, 'a', true, null]"))[1]).toEqual([2n ** 63n, 1, "a", true, null]);
  });

  test("a uint is an object with a value, for literalValue", () => {
    expect(parse("7u").args.value).toBe(7n);
  });

  test("bytes are a Uint8Array with \\x escapes read, for hiddenLiteral", () => {
    expect(parse("b'a\\xff'").args).toEqual(Uint8Array.of(97, 255));
  });

  test.for([
    ["a + )", "unexpected_token", 4],
    ["f(a b)", "expected_token", 4],
    ["a # b", "unexpected_character", 2],
  ])("the error in %s has the code %s and a range, for describeParseError", ([text, code, start]) => {
    expect(errorOf(text)).toMatchObject({ code, range: { start } });
  });

  test("too deep an expression has the code limit_exceeded, for describeParseError", () => {
    expect(errorOf("[[[[1]]]]", { maxDepth: 3 }).code).toBe("limit_exceeded");
  });

  test("an error's summary is one line without the source, for describeParseError", () => {
    expect(errorOf("'open").summary).toBe("Unterminated string");
  });
});

describe("bridge.ts works around it that", () => {
  test("== binds more loosely than <=", () => {
    expect(shapeOf(parse("a == b <= c"))).toEqual(["==", ["a", ["<=", ["b", "c"]]]]);
    expect(shapeOf(parse("a <= b <= c"))).toEqual(["<=", [["<=", ["a", "b"]], "c"]]);
  });

  test("bytes keep only the low byte of a character", () => {
    expect([...parse("b'é'").args]).toEqual([0xe9]);
  });

  test.for(["prototype", "__proto__", ".5", "br'a'", "[?a]", "{?a: b}", ".a", "[,]"])("%s does not parse", (text) => {
    expect(() => parse(text)).toThrow(ParseError);
  });

  test.for(["f(a,)", "-!a", "0X1", "a ? b ? c : d : e"])("%s parses, though the server refuses it", (text) => {
    expect(() => parse(text)).not.toThrow();
  });
});
