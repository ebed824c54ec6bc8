// Makes text for a pattern by a random walk through its automaton. fast-check's own `stringMatching` reads JavaScript's
// syntax, which is not Go's.
import { type Instruction, OP, patternProgram, readsRune } from "../apiserver/pattern-program.js";
import type { Random } from "./random.js";

const MAX_STEPS = 20_000;
const PRINTABLE = Array.from({ length: 95 }, (_, index) => 32 + index);

function someRune(instruction: Instruction, random: Random): number {
  const runes = Array.from(instruction.runes);
  if (runes.length === 1) return runes[0] ?? 0;
  return random.pick(PRINTABLE.filter((rune) => instruction.matchRune(rune))) ?? random.pick(runes) ?? 0;
}

/** The walk ignores assertions such as `\b`, so the text is only likely to match. */
export function matchingText(pattern: string, minLength: number, random: Random): string | undefined {
  const program = patternProgram(pattern);
  if (!program) return undefined;
  // The first branch of a repeat goes round again. Some walks insist on it, to reach the least length.
  const isEager = minLength > 0 && random.chance(0.5);
  const odds = random.pick([0.3, 0.5, 0.75]) ?? 0.5;
  let text = "";
  let instruction = program.inst[program.start];
  for (let steps = 0; instruction && steps < MAX_STEPS; steps++) {
    const { op, out, arg } = instruction;
    if (op === OP.match) return text;
    if (readsRune(instruction)) text += String.fromCodePoint(someRune(instruction, random));
    const isFork = op === OP.alt || op === OP.altMatch;
    const takesFirst = !isFork || random.chance(isEager && text.length < minLength ? 1 - 0.2 / minLength : odds);
    instruction = program.inst[takesFirst ? out : arg];
  }
  return undefined;
}
