// Whether one pattern matches every text that another does: both automata are run on all texts at once.
import { type Instruction, OP, patternProgram, type Program, readsRune } from "../../../apiserver/pattern-program.js";
import { memoizeRecent } from "../../../core/memoize.js";
import { DIFF_LIMITS } from "../limits.js";

/** The instructions that may run next, or "matched" once the text read so far holds a match. */
type State = readonly number[] | "matched";

const ASSERTS = { start: 4, end: 8 };
const FOLDS_CASE = 1;
/** Beyond ASCII, only these fold to an ASCII letter: the long s and the Kelvin sign. */
const FOLDED_TO_ASCII = [0x17f, 0x212a];
const LAST_RUNE = 0x10ffff;

const CACHED_PAIRS = 1000;

const foldsCase = (each: Instruction): boolean => readsRune(each) && (each.arg & FOLDS_CASE) !== 0;

/** Returns undefined for a pattern that is invalid, tests for word or line boundaries, or folds case beyond ASCII. */
function programOf(source: string): Program | undefined {
  const program = patternProgram(source);
  const isUnderstood = (each: Instruction): boolean => {
    if (each.op === OP.assertion) return each.arg === ASSERTS.start || each.arg === ASSERTS.end;
    return !foldsCase(each) || Array.from(each.runes).every((rune) => rune < 0x80);
  };
  return program?.inst.every(isUnderstood) ? program : undefined;
}

/** One character from each range within which no instruction tells characters apart. */
function alphabetOf(programs: readonly Program[]): number[] {
  const edges = programs.flatMap(({ inst }) =>
    inst.filter(readsRune).flatMap((each) => {
      const runes = Array.from(each.runes);
      return foldsCase(each) ? [...runes, ...runes.map((rune) => rune ^ 0x20), ...FOLDED_TO_ASCII] : runes;
    }),
  );
  return [...new Set([0, ...edges, ...edges.map((rune) => rune + 1)])].filter((rune) => rune <= LAST_RUNE);
}

/** Follows the instructions that read no character, given the assertions that hold. A match may start anywhere. */
function epsilonClosure({ inst, start }: Program, state: State, asserted: number): State {
  if (state === "matched") return state;
  const reached = new Set([start, ...state]);
  for (const index of reached) {
    const { op, out, arg } = inst[index] as Instruction;
    if (op === OP.match) return "matched";
    if (op === OP.alt || op === OP.altMatch) reached.add(out).add(arg);
    if (op === OP.capture || op === OP.nop || (op === OP.assertion && (arg & asserted) !== 0)) reached.add(out);
  }
  return [...reached].sort((a, b) => a - b);
}

function advance(program: Program, state: State, rune: number): State {
  if (state === "matched") return state;
  const readers = state.map((index) => program.inst[index] as Instruction).filter(readsRune);
  const next = readers.filter((each) => each.matchRune(rune)).map(({ out }) => out);
  return epsilonClosure(program, next, 0);
}

function includes(wide: Program, narrow: Program): boolean {
  const ends = (program: Program, state: State, at: number): boolean =>
    epsilonClosure(program, state, at | ASSERTS.end) === "matched";
  const alphabet = alphabetOf([wide, narrow]);
  const first = {
    ofWide: epsilonClosure(wide, [], ASSERTS.start),
    ofNarrow: epsilonClosure(narrow, [], ASSERTS.start),
  };
  const seen = new Map([["start", first]]);
  let steps = 0;
  for (const [key, { ofWide, ofNarrow }] of seen) {
    const at = key === "start" ? ASSERTS.start : 0;
    if (ofWide === "matched") continue;
    if (ends(narrow, ofNarrow, at) && !ends(wide, ofWide, at)) return false;
    steps += alphabet.length * (ofWide.length + ofNarrow.length);
    if (steps > DIFF_LIMITS.patternSteps) return false;
    for (const rune of alphabet) {
      const next = { ofWide: advance(wide, ofWide, rune), ofNarrow: advance(narrow, ofNarrow, rune) };
      seen.set(JSON.stringify(next), next);
    }
  }
  return true;
}

const includesPair = memoizeRecent(CACHED_PAIRS, (pair) => {
  const [wide, narrow] = (JSON.parse(pair) as string[]).map(programOf);
  return wide !== undefined && narrow !== undefined && includes(wide, narrow);
});

/** Whether `wide` matches every text that `narrow` matches. Gives `false` where that cannot be decided. */
export function patternIncludes(wide: string, narrow: string): boolean {
  return includesPair(JSON.stringify([wide, narrow]));
}
