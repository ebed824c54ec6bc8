// Upstream: go/src/regexp/syntax/prog.go Prog, Inst
//
// The automaton behind a pattern. It is an internal of re2js, which test/dependencies/re2js.test.ts pins down.
import type * as Re2 from "re2js";
import { compilePattern } from "./admission/pattern.js";

/** An instruction of a compiled pattern, as in Go's regexp/syntax. */
export interface Instruction {
  readonly op: number;
  readonly out: number;
  readonly arg: number;
  readonly runes: ArrayLike<number>;
  matchRune(rune: number): boolean;
}

export interface Program {
  readonly inst: readonly Instruction[];
  readonly start: number;
}

export const OP = { alt: 1, altMatch: 2, capture: 3, assertion: 4, match: 6, nop: 7, rune: 8, anyButNewline: 11 };

export const readsRune = ({ op }: Instruction): boolean => op >= OP.rune && op <= OP.anyButNewline;

/** Returns undefined for a pattern that is invalid. */
export function patternProgram(source: string): Program | undefined {
  return (compilePattern(source).pattern as Re2.RE2JS | undefined)?.re2().prog as Program | undefined;
}
